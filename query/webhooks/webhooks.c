#include "query/webhooks/webhooks.h"

#include "common/error.h"
#include "common/json.h"

json_t *ls_webhooks_list(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/webhooks/sql/list", LS_PARAMS(NULL), error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

json_t *ls_webhooks_get(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/webhooks/sql/list", LS_PARAMS(subject_id), error);
    if (PQntuples(rows) > 0)
        return ls_db_row_json(rows, 0);
    if (rows)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such webhook");
    return NULL;
}

json_t *ls_webhooks_status(LsDb *db)
{
    json_t *webhooks = ls_webhooks_list(db, NULL);
    for (size_t i = 0; i < json_array_size(webhooks); i++)
        json_object_del(json_array_get(webhooks, i), "url");
    return webhooks ? webhooks : json_array();
}
