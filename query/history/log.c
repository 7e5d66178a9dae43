#include "query/history/log.h"

#include "common/error.h"
#include "common/id.h"

bool ls_log_position(LsDb *db, const char *id, gint64 *position, GError **error)
{
    *position = 0;
    if (id && !ls_uuid_parse(id, NULL))
        return true;
    g_autoptr(PGresult) row = ls_db_run(db, "query/history/sql/position", LS_PARAMS(id), error);
    if (row)
        *position = ls_db_int(row, 0, 0);
    return row != NULL;
}

PGresult *ls_log_read(LsDb *db, const LsEventFilter *filter, gint64 above, gint64 up_to, guint limit,
                      GError **error)
{
    g_autofree char *types = ls_event_filter_patterns(filter);
    return ls_db_run(db, "query/history/sql/read-log",
                     LS_PARAMS(ls_db_number(above).text, ls_db_number(up_to).text, filter->subject,
                               filter->subject_id, types, filter->source, filter->correlation_id,
                               ls_event_filter_hidden_types(filter, true), ls_db_number(limit).text),
                     error);
}

gint64 ls_log_row_position(const PGresult *rows, int row)
{
    return ls_db_int(rows, row, PQnfields(rows) - 1);
}

json_t *ls_log_plan_forgetting(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(PGresult) row =
        ls_db_run(db, "query/history/sql/plan-forgetting", LS_PARAMS(subject_id), error);
    if (row && ls_db_int(row, 0, 1) + ls_db_int(row, 0, 2) > 0)
        return ls_db_row_json(row, 0);
    if (row)
        ls_fail(error, LS_ERROR_NOT_FOUND, "the log has nothing about %s", subject_id);
    return NULL;
}

json_t *ls_log_follow_forgetting(LsDb *db, const char *correlation_id, GError **error)
{
    g_autoptr(PGresult) row =
        ls_db_run(db, "query/history/sql/follow-forgetting", LS_PARAMS(correlation_id), error);
    return row ? ls_db_row_json(row, 0) : NULL;
}

bool ls_log_check_whole(LsDb *db, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(db, "query/history/sql/log-state", LS_NO_PARAMS, error);
    return row && (ls_db_bool(row, 0, 0) ||
                   ls_fail(error, LS_ERROR_TRANSIENT,
                           "the ledger is still being compared with the stream, or refilled"));
}
