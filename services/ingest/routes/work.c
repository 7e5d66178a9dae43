/* Steering the agents: redoing their work, pausing it, and seeing how far it has got. */
#include "query/work.h"
#include "common/error.h"
#include "query/entry.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"
#include "subjects/task/events.h"

static const LsTask *read_task(const char *name, bool for_redo, GError **error)
{
    const LsTask *task = ls_task_find(name);
    if (task && (task->request || !for_redo))
        return task;
    g_autofree char *choices = ls_task_choices(for_redo);
    ls_fail(error, LS_ERROR_INVALID, "task: must be %s", choices);
    return NULL;
}

static GPtrArray *named_links(LsDb *db, const json_t *names, GError **error)
{
    g_autoptr(GPtrArray) entries = ls_entries_named(db, names, error);
    g_autofree char **members = entries ? ls_entries_members(db, entries, error) : NULL;
    GPtrArray *ids = members ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (char **member = members; ids && *member; member++)
        g_ptr_array_add(ids, *member);
    return ids;
}

static GPtrArray *filtered_links(LsDb *db, const LsRedoFilter *filter, GError **error)
{
    ls_db_set_limit(db, LS_DB_NO_LIMIT); /* it may go through the whole library */
    g_autoptr(PGresult) rows = ls_work_select_for_redo(db, filter, error);
    if (!rows)
        return NULL;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(rows, row, 0)));
    return ids;
}

static bool redo(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    LsRedoFilter filter = {
        .failed = ls_json_flag(body, "failed"),
        .not_by_model = ls_json_text(body, "not_by_model"),
    };
    if (!body || !(filter.task = read_task(ls_json_text(body, "task"), true, error)))
        return false;
    const json_t *named = json_object_get(body, "subject_ids");
    bool filtered = filter.failed || filter.not_by_model || ls_json_flag(body, "all");
    if (json_is_array(named) == filtered)
        return ls_fail(error, LS_ERROR_INVALID,
                       "say which links: either subject_ids, or failed, not_by_model or all");
    g_autoptr(GPtrArray) ids =
        filtered ? filtered_links(request->db, &filter, error) : named_links(request->db, named, error);
    if (!ids)
        return false;

    /* Someone who retries one link is waiting for it. */
    bool live = json_array_size(named) == 1 && !ls_json_flag(body, "bulk");
    LsWrite *write = ls_write_new(request, live ? LS_LANE_LIVE : LS_LANE_BULK);
    for (guint i = 0; i < ids->len; i++) {
        LsDraft draft = ls_write_draft(write, filter.task->request, ids->pdata[i]);
        if (!ls_write_add(write, ls_event_new(&draft, NULL, error)) || !ls_write_drain(write, error))
            return false;
    }
    return ls_write_commit(
        write, MHD_HTTP_CREATED,
        json_pack("{s:s, s:i}", "correlation_id", ls_write_correlation_id(write), "links", (int)ids->len),
        NULL);
}

static bool get_progress(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_work_progress(request->db, request->argument, error));
}

static bool steer_task(LsRequest *request, const LsEventType *type, GError **error)
{
    const LsTask *task = read_task(request->argument, false, error);
    if (!task)
        return false;
    g_autofree char *subject_id = g_strconcat(LS_TASK_PREFIX, task->name, NULL);
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, type, subject_id);
    LsEvent *event = ls_event_new(&draft, NULL, error);
    return ls_write_add(write, event) && ls_write_commit(write, MHD_HTTP_OK, ls_write_receipt(event), NULL);
}

static bool pause_task(LsRequest *request, GError **error)
{
    return steer_task(request, &ls_task_paused, error);
}

static bool resume_task(LsRequest *request, GError **error)
{
    return steer_task(request, &ls_task_resumed, error);
}

const LsRoute ls_work_routes[] = {
    { "POST", "/v1/redo", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 256 * LS_KIB, redo },
    { "GET", "/v1/progress/{correlation_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_progress },
    { "POST", "/v1/tasks/{task}/pause", LS_NEEDS_FULL, LS_RUNS_QUICKLY, LS_KIB, pause_task },
    { "POST", "/v1/tasks/{task}/resume", LS_NEEDS_FULL, LS_RUNS_QUICKLY, LS_KIB, resume_task },
    { 0 },
};
