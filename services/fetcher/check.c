/* A job visits one stretch of a check's links, one at a time on each host. Silence counts against a link only
 * if some site answers afterwards, which shows that our own network is up. */
#include "services/fetcher/check.h"

#include "agent/agent.h"
#include "common/config.h"
#include "common/ledger.h"
#include "common/loop.h"
#include "services/fetcher/shown.h"
#include "services/fetcher/signs.h"
#include "subjects/check/check.h"

#define PAUSE_FOR_DATABASE (5 * G_TIME_SPAN_SECOND)

enum {
    STRETCH = 250,
    HOSTS_AT_ONCE = 16,
    WITNESSES = 3,
};

typedef struct Stretch Stretch;

typedef struct {
    Stretch *stretch;
    LsLink *link;
    char *host;
    bool begun;
    LsSign sign;
    char *reason;
} Visit;

struct Stretch {
    LsJob *job;
    GPtrArray *ids;
    GPtrArray *visits; /* the first `links` are checked, and the rest are witnesses */
    guint links;
    GHashTable *busy_hosts; /* borrowed from the visits */
    bool going_on;          /* go_on() is scheduled */
    bool sought_witnesses;
    bool in_doubt;         /* no site has answered since the last silence */
    const Visit *answered; /* the last that did, or NULL */
};

static void free_visit(void *data)
{
    g_autofree Visit *visit = data;
    ls_link_free(visit->link);
    g_free(visit->host);
    g_free(visit->reason);
}

static void free_stretch(Stretch *stretch)
{
    g_ptr_array_unref(stretch->ids);
    g_ptr_array_unref(stretch->visits);
    g_hash_table_unref(stretch->busy_hosts);
    g_free(stretch);
}

static void hand_back(Stretch *stretch)
{
    ls_job_rest_queue(stretch->job, PAUSE_FOR_DATABASE);
    ls_job_release(stretch->job);
    free_stretch(stretch);
}

static bool add_ids(GPtrArray *ids, LsJob *job, const char *statement, LsParams params)
{
    g_autoptr(PGresult) rows = ls_db_run(ls_job_db(job), statement, params, NULL);
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(rows, row, 0)));
    return rows != NULL;
}

static GHashTable *read_histories(LsJob *job, const GPtrArray *ids)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, (char *)ls_link_checked.subject);
    return ls_ledger_abridged_histories(ls_job_db(job), ids, subjects, NULL);
}

static bool plan_visits(Stretch *stretch, const GPtrArray *ids)
{
    g_autoptr(GHashTable) histories = read_histories(stretch->job, ids);
    for (guint i = 0; histories && i < ids->len; i++) {
        const GPtrArray *history = g_hash_table_lookup(histories, ids->pdata[i]);
        g_autoptr(LsLink) link = history ? ls_link_fold(history) : NULL;
        if (!link || !link->url_norm)
            continue;
        Visit visit = { stretch, .host = ls_link_host(link), .sign = LS_SIGN_NONE };
        visit.link = g_steal_pointer(&link);
        g_ptr_array_add(stretch->visits, g_memdup2(&visit, sizeof visit));
    }
    return histories != NULL;
}

static bool plan_witnesses(Stretch *stretch)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) silent = g_ptr_array_new();
    if (stretch->answered)
        g_ptr_array_add(ids, g_strdup(stretch->answered->link->subject_id));
    for (guint i = 0; i < stretch->links; i++) {
        const Visit *visit = stretch->visits->pdata[i];
        if (visit->sign == LS_SIGN_SILENT)
            g_ptr_array_add(silent, visit->host);
    }
    g_autofree char *hosts = ls_db_list(silent);
    return add_ids(ids, stretch->job, "services/fetcher/sql/witnesses",
                   LS_PARAMS(hosts, ls_db_number(WITNESSES).text)) &&
           plan_visits(stretch, ids);
}

/* A link may have been fetched, trashed or forgotten since it was visited. */
static LsLink *as_it_is_now(const Visit *visit, GHashTable *histories)
{
    const GPtrArray *history = g_hash_table_lookup(histories, visit->link->subject_id);
    g_autoptr(LsLink) link = history ? ls_link_fold(history) : NULL;
    bool stands = link && link->url && !link->trashed && link->fetches->len == visit->link->fetches->len;
    return stands ? g_steal_pointer(&link) : NULL;
}

static void report_visit(Stretch *stretch, const Visit *visit, const LsLink *link,
                         Ls__CheckProgressed *progress)
{
    LsSign sign = visit->sign == LS_SIGN_SILENT && stretch->in_doubt ? LS_SIGN_NONE : visit->sign;
    LsLife life = ls_life_after(link, sign, ls_job_now(stretch->job),
                                ls_setting_number("LIFESTREAM_FETCH_RETRY_FOR") * G_TIME_SPAN_SECOND);
    progress->unsure += sign == LS_SIGN_NONE || sign == LS_SIGN_GUARDED;
    progress->failing += sign == LS_SIGN_SILENT && life == LS_LIFE_FAILING;
    if (life == link->life)
        return;
    Ls__LinkChecked checked = LS__LINK_CHECKED__INIT;
    checked.state = (char *)ls_life_names[life];
    if (life != LS_LIFE_ALIVE)
        checked.reason = visit->reason;
    if (!ls_job_emit(stretch->job, &ls_link_checked, link->subject_id, link->subject_id, &checked.base, NULL))
        return;
    progress->died += life == LS_LIFE_DEAD;
    progress->revived += link->life == LS_LIFE_DEAD;
}

static void report(Stretch *stretch)
{
    g_autoptr(GHashTable) histories = read_histories(stretch->job, stretch->ids);
    if (!histories) {
        hand_back(stretch);
        return;
    }
    Ls__CheckProgressed progress = LS__CHECK_PROGRESSED__INIT;
    for (guint i = 0; i < stretch->links; i++) {
        const Visit *visit = stretch->visits->pdata[i];
        g_autoptr(LsLink) link = as_it_is_now(visit, histories);
        if (link)
            report_visit(stretch, visit, link, &progress);
    }
    progress.checked = stretch->links;
    progress.finished = stretch->ids->len < STRETCH;
    if (!progress.finished)
        progress.reached = stretch->ids->pdata[STRETCH - 1];
    if (stretch->in_doubt)
        progress.problem =
            "no site could be reached to show that the network is up, so silence did not count";
    ls_job_finish(stretch->job, "checked", &progress.base);
    free_stretch(stretch);
}

static void go_on(void *data);

static void on_visited(const LsFetchResult *result, void *data)
{
    Visit *visit = data;
    Stretch *stretch = visit->stretch;
    g_autoptr(LsEvent) shown = NULL;
    bool compares = visit->link->page && result->reading->outcome <= LS_OUTCOME_PARTIAL;
    const char *reason = NULL;
    if (!compares || ls_shown_load(ls_job_db(stretch->job), visit->link, &shown, NULL))
        visit->sign =
            ls_sign_of(visit->link, shown ? LS_PAYLOAD(ContentFetched, shown) : NULL, result, &reason);
    visit->reason = g_strdup(reason ? reason : "");
    if (visit->sign != LS_SIGN_NONE)
        stretch->in_doubt = visit->sign == LS_SIGN_SILENT;
    if (visit->sign < LS_SIGN_SILENT)
        stretch->answered = visit;
    g_hash_table_remove(stretch->busy_hosts, visit->host);
    if (!stretch->going_on)
        ls_loop_later(0, go_on, stretch);
    stretch->going_on = true;
}

/* Witnesses are asked one by one, until one answers. */
static bool may_begin(const Stretch *stretch, guint index)
{
    const Visit *visit = stretch->visits->pdata[index];
    guint busy = g_hash_table_size(stretch->busy_hosts);
    if (visit->begun || g_hash_table_contains(stretch->busy_hosts, visit->host))
        return false;
    return index < stretch->links ? busy < HOSTS_AT_ONCE : busy == 0 && stretch->in_doubt;
}

static void go_on(void *data)
{
    Stretch *stretch = data;
    stretch->going_on = false;
    for (guint i = 0; i < stretch->visits->len; i++) {
        if (!may_begin(stretch, i))
            continue;
        Visit *visit = stretch->visits->pdata[i];
        visit->begun = true;
        g_hash_table_add(stretch->busy_hosts, visit->host);
        ls_fetch(visit->link, LS_LANE_BULK, NULL, on_visited, visit);
    }
    if (stretch->going_on || g_hash_table_size(stretch->busy_hosts) > 0)
        return;
    if (!stretch->in_doubt || stretch->sought_witnesses) {
        report(stretch);
        return;
    }
    stretch->sought_witnesses = true;
    if (plan_witnesses(stretch))
        ls_loop_later(0, go_on, stretch);
    else
        hand_back(stretch);
}

static void check_stretch(LsJob *job)
{
    const LsCheck *check = ls_job_state(job);
    const Ls__CheckRequested *request = LS_PAYLOAD(CheckRequested, check->request);
    Stretch *stretch = g_new(Stretch, 1);
    *stretch =
        (Stretch){ job, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(free_visit),
                   .busy_hosts = g_hash_table_new(g_str_hash, g_str_equal) };
    g_autofree char *named =
        request->all ? NULL : ls_db_array((const char *const *)request->subject_ids, request->n_subject_ids);
    if (!add_ids(
            stretch->ids, job, "services/fetcher/sql/links-to-check",
            LS_PARAMS(check->reached, named, ls_db_flag(request->scheduled), ls_db_number(STRETCH).text)) ||
        !plan_visits(stretch, stretch->ids)) {
        hand_back(stretch);
        return;
    }
    stretch->links = stretch->visits->len;
    go_on(stretch);
}

void ls_check_start(LsService *service)
{
    ls_agent_start(service, &(LsAgentSpec){ "check", .concurrency = 2, .queue_concurrency = 1,
                                            .handle = check_stretch });
    ls_check_schedule_start(service);
}
