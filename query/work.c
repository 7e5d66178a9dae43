#include "query/work.h"

#include "common/error.h"
#include "common/id.h"

json_t *ls_work_status(LsDb *db, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) versions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) types = ls_declared_types();
    for (guint i = 0; i < types->len; i++) {
        const LsEventType *type = types->pdata[i];
        g_ptr_array_add(names, (char *)type->name);
        g_ptr_array_add(versions, g_strdup(ls_db_number(type->version).text));
    }
    g_autofree char *name_array = ls_db_list(names);
    g_autofree char *version_array = ls_db_list(versions);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/status", LS_PARAMS(name_array, version_array), error);
    return rows ? ls_db_row_json(rows, 0) : NULL;
}

json_t *ls_work_progress(LsDb *db, const char *correlation_id, GError **error)
{
    if (!ls_uuid_parse(correlation_id, NULL)) {
        ls_fail(error, LS_ERROR_INVALID, "correlation_id: not a UUID");
        return NULL;
    }
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/progress", LS_PARAMS(correlation_id), error);
    return rows ? ls_db_row_json(rows, 0) : NULL;
}

PGresult *ls_work_select_for_redo(LsDb *db, const LsRedoFilter *filter, GError **error)
{
    const LsTask *task = filter->task;
    const char *failed = ls_db_flag(filter->failed);
    if (task->select_for_redo)
        return ls_db_run(db, task->select_for_redo, LS_PARAMS(task->name, failed, filter->not_by_model),
                         error);
    return ls_db_run(db, "query/sql/select-for-redo",
                     LS_PARAMS(task->name, failed, task->subject, task->result->name), error);
}
