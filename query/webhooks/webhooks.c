#include "query/webhooks/webhooks.h"

#include "common/json.h"

json_t *ls_webhooks_list(LsDb *db, GError **error)
{
    return ls_db_select_all(db, "query/webhooks/sql/list", LS_PARAMS(NULL), error);
}

json_t *ls_webhooks_get(LsDb *db, const char *subject_id, GError **error)
{
    return ls_db_select_one(db, "query/webhooks/sql/list", LS_PARAMS(subject_id), error,
                            "there is no such webhook");
}

json_t *ls_webhooks_status(LsDb *db)
{
    json_t *webhooks = ls_webhooks_list(db, NULL);
    for (size_t i = 0; i < json_array_size(webhooks); i++)
        json_object_del(json_array_get(webhooks, i), "url");
    return webhooks ? webhooks : json_array();
}
