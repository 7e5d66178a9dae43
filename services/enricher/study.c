#include "services/enricher/study.h"

#include "common/announce.h"
#include "common/loop.h"
#include "services/enricher/builtin/candidate.h"
#include "services/enricher/embedding.h"
#include "services/enricher/result.h"
#include "services/enricher/tags/choice.h"
#include "services/enricher/tags/chores.h"
#include "services/enricher/tags/memory.h"
#include "services/enricher/tags/word-vector.h"
#include "services/enricher/worker.h"
#include "subjects/link/meaning.h"
#include "subjects/tags/doubles.h"
#include "subjects/tags/slug.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    LsStudy *study;
    void (*done)(LsStudy *study);
    gint64 asked_at;
} Errand;

static LsMemory memory; /* the worker's */
static atomic_bool is_waking;

/* So that a save seldom has to wait for a new sample, and what was forgotten leaves memory too. */
static void tidy(void)
{
    static bool is_prepared;
    const char *model = ls_embedding_model();
    ls_memory_update_if_quiet(&memory, ls_worker_db(), model, NULL);
    /* The first use verifies the model's files, or sends an API the list of subjects if it answers a small
     * request. */
    float unrelated;
    if (model && !is_prepared && ls_embedding_calibrate(&unrelated) && ls_embedding_embedder())
        ls_builtin_prepare(ls_embedding_embedder());
    is_prepared |= model != NULL;
    ls_embedding_rest();
}

static void open_model(void *unused)
{
    if (ls_embedding_model())
        ls_embedding_embedder();
}

static void end_waking(void *unused)
{
    is_waking = false;
}

static void begin_waking(void *unused)
{
    ls_worker_run(LS_LANE_LIVE, open_model, end_waking, NULL);
}

/* A model that has rested is loaded while the page downloads. */
static void on_page_coming(const char *unused)
{
    if (!atomic_exchange(&is_waking, true))
        ls_loop_later(0, begin_waking, NULL);
}

void ls_study_start(LsService *service)
{
    ls_embedding_start(ls_service_stream(service));
    ls_worker_start(service, tidy);
    ls_stream_listen(ls_service_stream(service), LS_PAGE_COMING_SUBJECT, on_page_coming);
}

static GArray *judge(const LsLink *link, const char *language, GBytes *meaning)
{
    LsSpace space = ls_memory_space(&memory, language);
    LsPupil pupil = { meaning, link->subject_id, memory.import_tags, NAN };
    if (ls_lessons_size(memory.lessons[space]) == 0)
        return ls_verdicts_new();
    if (space == LS_SPACE_MEANING) {
        pupil.embed_name = ls_embedding_of_name;
        return meaning && ls_embedding_calibrate(&pupil.unrelated)
                   ? ls_lessons_judge(memory.lessons[space], &pupil)
                   : ls_verdicts_new();
    }
    LsPageFacts page = ls_page_facts(link);
    g_autoptr(GBytes) words = ls_word_vector(page.title, page.description, page.text, language);
    pupil.vector = words;
    return ls_lessons_judge(memory.lessons[space], &pupil);
}

static bool has_verdict(const GArray *verdicts, const char *key)
{
    for (guint i = 0; i < verdicts->len; i++) {
        g_autofree char *judged = ls_tag_key(g_array_index(verdicts, LsVerdict, i).name);
        if (g_str_equal(judged, key))
            return true;
    }
    return false;
}

/* A word is enough for a tag that is too rare to be learned. With more links, the page must also be somewhat
 * like them: `rust` on pages about programming is not for one about corrosion. */
static GPtrArray *find_mentions(const LsStudy *study, bool was_judged)
{
    LsLessons *lessons = memory.lessons[ls_memory_space(&memory, study->analysis->language.code)];
    GPtrArray *mentioned = g_ptr_array_new();
    for (guint i = 0; i < study->analysis->candidates->len; i++) {
        const LsCandidate *candidate = &g_array_index(study->analysis->candidates, LsCandidate, i);
        if (candidate->score < LS_LEAST_MENTION_SCORE || ls_tag_is_chore(candidate->name) ||
            g_hash_table_contains(memory.import_tags, candidate->key))
            continue;
        if (!was_judged || ls_lessons_count(lessons, candidate->name) < LS_FEWEST_EXAMPLES ||
            has_verdict(study->verdicts, candidate->key))
            g_ptr_array_add(mentioned, candidate->name);
    }
    return mentioned;
}

static void work(void *data)
{
    LsStudy *study = ((Errand *)data)->study;
    const LsLink *link = ls_job_state(study->job);
    if (!ls_memory_update(&memory, ls_worker_db(), ls_embedding_model(), ((Errand *)data)->asked_at,
                          &study->error))
        return;
    LsPageFacts page = ls_page_facts(link);
    g_autoptr(GBytes) vector = ls_embedding_of_link(link, ls_job_work(study->job)->cause->lane);
    LsEmbedder *embedder = vector ? ls_embedding_embedder() : NULL;
    study->analysis = ls_analyse_meaning(&page, embedder, embedder ? vector : NULL);
    study->verdicts = judge(link, study->analysis->language.code, vector);
    study->mentioned = find_mentions(study, vector != NULL);
    study->deleted = g_hash_table_ref(memory.deleted);
    LsChoice choice = { 0 };
    ls_choose_builtin(ls_worker_db(), link, study, &choice, &study->error);
    study->tags = choice.tags;
    study->personal = choice.personal;
}

static void hand_over(void *data)
{
    g_autofree Errand *errand = data;
    errand->done(errand->study);
}

void ls_study(LsJob *job, void (*done)(LsStudy *study))
{
    Errand errand = { g_memdup2(&(LsStudy){ job }, sizeof(LsStudy)), done, g_get_monotonic_time() };
    ls_worker_run(ls_job_work(job)->cause->lane, work, hand_over, g_memdup2(&errand, sizeof errand));
}

void ls_study_free(LsStudy *study)
{
    g_clear_pointer(&study->analysis, ls_analysis_free);
    g_clear_pointer(&study->verdicts, g_array_unref);
    g_clear_pointer(&study->mentioned, g_ptr_array_unref);
    g_clear_pointer(&study->deleted, g_hash_table_unref);
    g_clear_pointer(&study->tags, g_ptr_array_unref);
    g_clear_pointer(&study->personal, g_ptr_array_unref);
    g_clear_error(&study->error);
    g_free(study);
}

GPtrArray *ls_nearest_tags(const GArray *verdicts)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < verdicts->len; i++)
        if (g_array_index(verdicts, LsVerdict, i).fit != LS_FIT_REFUSED)
            g_ptr_array_add(names, g_strdup(g_array_index(verdicts, LsVerdict, i).name));
    return names;
}

GPtrArray *ls_study_nearest_tags(const LsLink *link, GError **error)
{
    if (!ls_memory_update(&memory, ls_worker_db(), ls_embedding_model(), g_get_monotonic_time(), error))
        return NULL;
    g_autoptr(GBytes) vector = ls_embedding_logged(link);
    g_autoptr(GArray) verdicts = judge(link, link->enrichment ? link->enrichment->language : NULL, vector);
    for (guint i = verdicts->len; i-- > 0;)
        for (guint j = 0; j < link->removed_tags->len; j++)
            if (ls_tags_are_doubles(link->removed_tags->pdata[j], g_array_index(verdicts, LsVerdict, i).name))
                g_array_index(verdicts, LsVerdict, i).fit = LS_FIT_REFUSED;
    return ls_nearest_tags(verdicts);
}
