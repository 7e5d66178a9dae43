#include "commands/tasks.h"

#include "commands/asked.h"
#include "common/config.h"
#include "common/error.h"
#include "query/entry.h"
#include "query/history/life.h"
#include "query/pictures.h"
#include "query/work.h"
#include "subjects/link/events.h"
#include "subjects/task/events.h"

static const LsTask *read_task(const char *name, bool for_redo, GError **error)
{
    const LsTask *task = ls_task_find(name);
    if (task && for_redo && task->setting && !ls_setting_is_on(task->setting)) {
        ls_fail(error, LS_ERROR_CONFLICT, "%s is off on the server", task->setting);
        return NULL;
    }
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

/* Takes @result, which may be NULL. */
static GPtrArray *take_ids(PGresult *result)
{
    g_autoptr(PGresult) rows = result;
    if (!rows)
        return NULL;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(rows, row, 0)));
    return ids;
}

static GPtrArray *filtered_subjects(LsDb *db, const LsRedoFilter *filter, GError **error)
{
    ls_db_set_limit(db, LS_DB_NO_LIMIT); /* it may go through the whole library */
    return take_ids(ls_work_select_for_redo(db, filter, error));
}

static bool check_subject(LsDb *db, const LsTask *task, const char *subject_id, GError **error)
{
    if (!subject_id)
        return ls_fail(error, LS_ERROR_INVALID, "subject_ids: must be an array of strings");
    g_autoptr(json_t) found = ls_subjects_get(db, subject_id, error);
    return found && (g_strcmp0(ls_json_text(found, "subject"), task->subject) == 0 ||
                     ls_fail(error, LS_ERROR_NOT_FOUND, "there is no %s %s", task->subject, subject_id));
}

/* A link's id stands for all of its entry. */
static GPtrArray *named_subjects(LsDb *db, const LsTask *task, const json_t *names, GError **error)
{
    if (g_str_equal(task->subject, ls_link_added.subject))
        return named_links(db, names, error);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(names); i++) {
        char *id = (char *)json_string_value(json_array_get(names, i));
        if (!check_subject(db, task, id, error))
            return NULL;
        if (g_hash_table_add(seen, id))
            g_ptr_array_add(ids, id);
    }
    return g_steal_pointer(&ids);
}

static GPtrArray *redoable(LsDb *db, const LsTask *task, GPtrArray *ids, GError **error)
{
    if (!task->needs.select)
        return g_ptr_array_ref(ids);
    g_autofree char *list = ls_db_list(ids);
    return take_ids(ls_db_run(db, task->needs.select, LS_PARAMS(list), error));
}

static bool request_each(LsWrite *write, LsDb *db, const LsTask *task, const GPtrArray *ids, GError **error)
{
    for (guint i = 0; i < ids->len; i++) {
        LsDraft draft = ls_write_draft(write, task->request, ids->pdata[i]);
        if (!ls_write_add(write, ls_event_new(&draft, NULL, error)) || !ls_write_drain(write, db, error))
            return false;
    }
    return ls_write_set_receipt(write, json_pack("{s:s, s:i}", "correlation_id",
                                                 ls_write_correlation_id(write), "links", (int)ids->len));
}

bool ls_command_redo(LsWrite *write, LsDb *db, const json_t *asked, GError **error)
{
    static const char *const keys[] = {
        "task", "subject_ids", "failed", "not_by_model", "all", "bulk", NULL
    };
    if (!ls_asked_check_keys(asked, keys, error))
        return false;
    const LsRedoFilter filter = {
        .task = read_task(ls_json_text(asked, "task"), true, error),
        .failed = ls_json_flag(asked, "failed"),
        .not_by_model = ls_json_text(asked, "not_by_model"),
    };
    if (!filter.task)
        return false;
    const json_t *named = json_object_get(asked, "subject_ids");
    bool filtered = filter.failed || filter.not_by_model || ls_json_flag(asked, "all");
    if (json_is_array(named) == filtered)
        return ls_fail(error, LS_ERROR_INVALID,
                       "say which %ss: either subject_ids, or failed, not_by_model or all",
                       filter.task->subject);
    g_autoptr(GPtrArray) meant =
        filtered ? filtered_subjects(db, &filter, error) : named_subjects(db, filter.task, named, error);
    g_autoptr(GPtrArray) ids = meant ? redoable(db, filter.task, meant, error) : NULL;
    if (!ids)
        return false;

    /* Someone who retries one subject is waiting for it. */
    if (json_array_size(named) != 1 || ls_json_flag(asked, "bulk"))
        ls_write_use_bulk_lane(write);
    if (!request_each(write, db, filter.task, ids, error))
        return false;
    if (filter.task->needs.lacking)
        json_object_set_new(ls_write_receipt(write), filter.task->needs.lacking,
                            json_integer(meant->len - ids->len));
    return true;
}

bool ls_command_keep_pictures(LsWrite *write, LsDb *db, GError **error)
{
    const LsTask *task = read_task("pictures", true, error);
    ls_db_set_limit(db, LS_DB_NO_LIMIT);
    g_autoptr(GPtrArray) ids = task ? take_ids(ls_pictures_lacking(db, error)) : NULL;
    ls_write_use_bulk_lane(write);
    return ids && request_each(write, db, task, ids, error);
}

static bool steer(LsWrite *write, const char *name, const LsEventType *type, GError **error)
{
    const LsTask *task = read_task(name, false, error);
    if (!task)
        return false;
    g_autofree char *subject_id = g_strconcat(LS_TASK_PREFIX, task->name, NULL);
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return ls_write_add_only(write, ls_event_new(&draft, NULL, error));
}

bool ls_command_pause(LsWrite *write, const char *task, GError **error)
{
    return steer(write, task, &ls_task_paused, error);
}

bool ls_command_resume(LsWrite *write, const char *task, GError **error)
{
    return steer(write, task, &ls_task_resumed, error);
}
