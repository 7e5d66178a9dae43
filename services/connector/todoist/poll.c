/* Todoist's tasks, compared with the ledger's. The sync token is kept only in memory: after a restart, a full
 * sync and the lists of completions show what was missed. */
#include "common/error.h"
#include "common/ledger.h"
#include "services/connector/past.h"
#include "services/connector/source.h"
#include "services/connector/todoist/api.h"
#include "services/connector/todoist/changes.h"
#include "subjects/todo/events.h"

#define SUBJECT_PREFIX LS_TODOIST ":"

static LsSyncState synced;
/* The ledger does not tell, if the account was empty. */
static bool has_polled;

typedef struct {
    json_t *tasks; /* by id; null for one that Todoist did not mention */
    json_t *occurrences;
    LsSyncState state;
    bool full;
    bool is_new; /* the ledger has nothing of Todoist */
} Findings;

static void clear_findings(Findings *findings)
{
    json_decref(findings->tasks);
    json_decref(findings->occurrences);
    ls_sync_state_clear(&findings->state);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, clear_findings)

static bool find_place(LsDb *db, const char *overlap, gint64 *since, bool *is_new, GError **error)
{
    return ls_past_place(db, "services/connector/sql/todoist-place", LS_PARAMS(overlap), since, is_new,
                         error);
}

/* An account without the activity log still has everything else. */
static json_t *get_occurrences(LsRemote *remote, gint64 since, char **note, GError **error)
{
    g_autoptr(GError) failure = NULL;
    json_t *occurrences = ls_todoist_occurrences(remote, since, &failure);
    if (g_error_matches(failure, LS_ERROR, LS_ERROR_FORBIDDEN)) {
        *note = g_strdup("the activity log is forbidden, so completions of recurring tasks are not counted");
        return json_object();
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return occurrences;
}

static void add_unmentioned(json_t *tasks, const char *id)
{
    if (!json_object_get(tasks, id))
        json_object_set_new(tasks, id, json_null());
}

/* An open todo that a full sync lacks was completed, or else deleted. */
static bool add_closed(LsRound *round, json_t *tasks, GError **error)
{
    gint64 since = 0;
    if (!find_place(round->db, "7 days", &since, NULL, error) ||
        !ls_todoist_add_completed(round->remote, since, tasks, error))
        return false;
    g_autoptr(PGresult) open = ls_db_run(round->db, "services/connector/sql/open-todos", LS_NO_PARAMS, error);
    for (int row = 0; open && row < PQntuples(open); row++)
        add_unmentioned(tasks, ls_db_text(open, row, 0));
    return open != NULL;
}

/* The log is read first, so that no task's state is older than an entry about it. */
static bool gather(LsRound *round, Findings *findings, GError **error)
{
    gint64 since = 0;
    if (!find_place(round->db, "1 day", &since, &findings->is_new, error))
        return false;
    findings->occurrences = get_occurrences(round->remote, since, &round->note, error);
    if (!findings->occurrences)
        return false;
    findings->tasks = ls_todoist_sync(round->remote, &synced, &findings->state, &findings->full, error);
    if (!findings->tasks || (findings->full && !add_closed(round, findings->tasks, error)))
        return false;
    const char *id;
    const json_t *entries;
    json_object_foreach (findings->occurrences, id, entries)
        add_unmentioned(findings->tasks, id);
    return true;
}

/* The times at which any of @subject_ids was forgotten, by subject id. */
static json_t *find_tombstones(LsDb *db, const GPtrArray *subject_ids, GError **error)
{
    g_autofree char *ids = ls_db_list(subject_ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "services/connector/sql/forgotten-todos", LS_PARAMS(ids), error);
    json_t *tombstones = rows ? json_object() : NULL;
    for (int row = 0; rows && row < PQntuples(rows); row++)
        json_object_set_new(tombstones, ls_db_text(rows, row, 0),
                            ls_json_from_time(ls_db_time(rows, row, 1)));
    return tombstones;
}

static bool compare(LsRound *round, const Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new_with_free_func(g_free);
    const char *id;
    const json_t *task;
    json_object_foreach (findings->tasks, id, task)
        g_ptr_array_add(subject_ids, g_strconcat(SUBJECT_PREFIX, id, NULL));
    g_autoptr(GHashTable) histories =
        ls_ledger_histories_of(round->db, subject_ids, ls_item_created.subject, LS_TIME_NONE, error);
    g_autoptr(json_t) tombstones = histories ? find_tombstones(round->db, subject_ids, error) : NULL;
    if (!tombstones)
        return false;

    guint i = 0;
    json_object_foreach (findings->tasks, id, task) {
        const char *subject_id = subject_ids->pdata[i++];
        const GPtrArray *history = g_hash_table_lookup(histories, subject_id);
        const LsTaskNews news = { .id = id,
                                  .task = json_is_null(task) ? NULL : task,
                                  .all_mentioned = findings->full,
                                  .completions = json_object_get(findings->occurrences, id),
                                  .projects = findings->state.projects,
                                  .forgotten_at = ls_json_time(tombstones, subject_id),
                                  .now = g_get_real_time() };
        ls_task_changes_add(round->events, history ? history : &(GPtrArray){ 0 }, &news);
    }
    return true;
}

static int compare_occurrence(const void *left, const void *right)
{
    gint64 a = (*(LsEvent *const *)left)->occurred_at;
    gint64 b = (*(LsEvent *const *)right)->occurred_at;
    return (a > b) - (a < b);
}

static bool poll_tasks(LsRound *round, GError **error)
{
    g_auto(Findings) findings = { 0 };
    if (!gather(round, &findings, error) || !compare(round, &findings, error))
        return false;
    /* Oldest first: should we stop halfway, the ledger's place is still before all that it lacks. */
    g_ptr_array_sort(round->events, compare_occurrence);
    if (findings.is_new && !has_polled)
        ls_past_import(round->events, 0, G_MAXINT64);
    has_polled = true;
    ls_sync_state_clear(&synced);
    synced = findings.state;
    findings.state = (LsSyncState){ 0 };
    return true;
}

static char *check(LsRemote *remote, GError **error)
{
    g_auto(Findings) findings = { 0 };
    g_autofree char *note = NULL;
    findings.tasks = ls_todoist_sync(remote, &synced, &findings.state, &findings.full, error);
    findings.occurrences = findings.tasks ? get_occurrences(remote, g_get_real_time(), &note, error) : NULL;
    if (!findings.occurrences)
        return NULL;
    size_t count = json_object_size(findings.tasks);
    return g_strdup_printf("%zu open task%s%s%s", count, count == 1 ? "" : "s", note ? "; " : "",
                           note ? note : "");
}

const LsSource ls_todoist = {
    LS_TODOIST,
    { "LIFESTREAM_TODOIST_URL", "LIFESTREAM_TODOIST_TOKEN" },
    poll_tasks,
    check,
};
