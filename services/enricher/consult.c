#include "services/enricher/consult.h"

#include "common/config.h"
#include "services/enricher/library.h"
#include "services/enricher/model/client.h"
#include "services/enricher/model/gate.h"
#include "services/enricher/model/prompt.h"
#include "services/enricher/result.h"
#include "subjects/link/events.h"

#define MOST_ATTEMPTS 3
#define RETRY_DELAY G_TIME_SPAN_SECOND
#define REMEMBERED_ANSWERS 256
/* A job outlasts its call. Were its lane full meanwhile, the free slot would go to bulk work. */
#define SETTLING_JOBS 32

/* One call, for every link that has the same text. */
typedef struct {
    char *input_hash;
    gint64 started;
    GPtrArray *firsts; /* LsStudys, whose links get a stand-in if the call fails */
    GPtrArray *laters; /* and those that have one already */
    LsAnswer *answer;
} Question;

static LsAgent *agent;
static LsGate gate;
static guint studying; /* jobs that were claimed for a place at the gate, and are not there yet */

/* By input_hash: the calls under way, and the latest answers, which PostgreSQL may not have yet. */
static GHashTable *questions;
static GQueue answered = G_QUEUE_INIT;

static void free_question(void *data)
{
    Question *question = data;
    g_free(question->input_hash);
    g_ptr_array_unref(question->firsts);
    g_ptr_array_unref(question->laters);
    ls_answer_free(question->answer);
    g_free(question);
}

static guint room(void)
{
    return ls_gate_room(&gate, g_get_monotonic_time());
}

static guint unclaimed_room(void)
{
    guint places = room();
    return places - MIN(places, studying);
}

static void share_answer(Question *question, GPtrArray *studies)
{
    for (guint i = 0; i < studies->len; i++) {
        ls_finish_with_answer(studies->pdata[i], question->answer, question->input_hash);
        question->answer->prompt_tokens = 0; /* so that the events add up to what was paid */
        question->answer->completion_tokens = 0;
    }
    g_ptr_array_set_size(studies, 0);
}

static void retry_or_fail(LsJob *job, const LsReply *reply)
{
    guint attempts = ls_job_work(job)->attempts + 1;
    if (ls_reply_is_bad_answer(reply) && attempts < MOST_ATTEMPTS)
        ls_job_defer(job, RETRY_DELAY * attempts, reply->reason);
    else
        ls_job_fail(job, reply->reason);
}

static bool leave_gate(const LsReply *reply, gint64 started)
{
    bool was_waiting = gate.waiting != NULL;
    bool must_wait = ls_gate_leave(&gate, reply, started, g_get_monotonic_time());
    if (gate.waiting && !was_waiting)
        g_warning("waiting: %s", gate.waiting);
    else if (was_waiting && !gate.waiting)
        g_message("the model is back");
    ls_agent_wake(agent);
    return must_wait;
}

static void on_reply(LsReply *reply, void *data)
{
    Question *question = data;
    bool must_wait = leave_gate(reply, question->started);
    if (reply->answer) {
        question->answer = g_steal_pointer(&reply->answer);
        share_answer(question, question->firsts);
        share_answer(question, question->laters);
        g_queue_push_tail(&answered, question->input_hash);
        if (answered.length > REMEMBERED_ANSWERS)
            g_hash_table_remove(questions, g_queue_pop_head(&answered));
        return;
    }
    for (guint i = 0; i < question->firsts->len; i++)
        ls_finish_builtin(question->firsts->pdata[i], true);
    for (guint i = 0; i < question->laters->len; i++) {
        const LsStudy *study = question->laters->pdata[i];
        if (must_wait)
            ls_job_release(study->job);
        else
            retry_or_fail(study->job, reply);
    }
    g_hash_table_remove(questions, question->input_hash);
}

static Question *ask(const LsStudy *study, const char *excerpt, const char *input_hash, GError **error)
{
    g_autoptr(GPtrArray) nearest = ls_nearest_tags(study->verdicts);
    g_autoptr(GPtrArray) offer = ls_library_offer(ls_job_db(study->job), ls_job_state(study->job), nearest,
                                                  study->analysis->keys, error);
    if (!offer)
        return NULL;
    Question *question = g_new(Question, 1);
    *question = (Question){ g_strdup(input_hash), g_get_monotonic_time(),
                            g_ptr_array_new_with_free_func((GDestroyNotify)ls_study_free),
                            g_ptr_array_new_with_free_func((GDestroyNotify)ls_study_free) };
    g_hash_table_insert(questions, question->input_hash, question);
    ls_gate_enter(&gate);
    ls_client_ask(excerpt, offer, gate.waiting != NULL, on_reply, question);
    return question;
}

/* An import gets its stand-ins at full speed, and probing an absent model is left to links that have one. */
static bool may_ask_first(LsJob *job, GError **error)
{
    bool has_backlog = true;
    return ls_job_work(job)->cause->lane == LS_LANE_LIVE && !gate.waiting && room() > 0 &&
           ls_library_has_backlog(ls_job_db(job), ls_job_state(job), &has_backlog, error) && !has_backlog;
}

/* Returns false if the job has been neither ended nor joined to a call. Otherwise it takes @study. */
static bool consult(LsStudy *study, const LsPageFacts *page, bool is_first, GError **error)
{
    LsJob *job = study->job;
    g_autofree char *excerpt = ls_prompt_excerpt(page, ls_setting_number("LIFESTREAM_LLM_INPUT_TOKENS"));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, excerpt, -1);
    Question *question = g_hash_table_lookup(questions, hash);
    g_autoptr(LsAnswer) stored = NULL;
    if (!question &&
        !ls_library_find_answer(ls_job_db(job), hash, ls_setting("LIFESTREAM_LLM_MODEL"), &stored, error))
        return false;
    if (stored || (question && question->answer)) {
        ls_finish_with_answer(study, stored ? stored : question->answer, hash);
        ls_study_free(study);
        return true;
    }
    if (is_first ? !may_ask_first(job, error) : !question && room() == 0)
        return false;
    if (!question)
        question = ask(study, excerpt, hash, error);
    if (question)
        g_ptr_array_add(is_first ? question->firsts : question->laters, study);
    return question != NULL;
}

static void handle(LsStudy *study, bool is_first)
{
    const LsLink *link = ls_job_state(study->job);
    LsPageFacts page = ls_page_facts(link);
    if (!study->error && *page.text) {
        page.title = link->content->title; /* the user's own words stay here */
        if (consult(study, &page, is_first, &study->error))
            return;
    }
    if (study->error)
        ls_postpone(study->job, study->error);
    else if (is_first || !*page.text)
        ls_finish_builtin(study, *page.text != '\0');
    else
        ls_job_release(study->job);
    ls_study_free(study);
}

static void handle_first(LsStudy *study)
{
    handle(study, true);
}

void ls_consult_or_stand_in(LsJob *job)
{
    ls_study(job, handle_first);
}

static void handle_later(LsStudy *study)
{
    studying--;
    handle(study, false);
    ls_agent_wake(agent);
}

static void replace_stand_in(LsJob *job)
{
    studying++;
    ls_study(job, handle_later);
}

void ls_consult_start(LsService *service)
{
    gate.concurrency = ls_setting_number("LIFESTREAM_LLM_CONCURRENCY");
    questions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_question);
    const LsAgentSpec spec = { .task = "model",
                               .concurrency = gate.concurrency + SETTLING_JOBS,
                               .room = unclaimed_room,
                               .handle = replace_stand_in };
    agent = ls_agent_start(service, &spec);
}

json_t *ls_consult_report(void)
{
    return json_pack("{s:s, s:s?, s:o?, s:i}", "name", ls_setting("LIFESTREAM_LLM_MODEL"), "waiting",
                     gate.waiting, "seconds_per_call",
                     gate.seconds_per_call > 0 ? json_real(gate.seconds_per_call) : NULL, "concurrency",
                     (int)gate.concurrency);
}
