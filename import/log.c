#include "import/log.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/id.h"
#include "subjects/import/events.h"

bool ls_import_log_add(LsOutbox *outbox, const LsEventType *type, const char *import_id, json_t *payload,
                       GError **error)
{
    g_autoptr(json_t) owned = payload;
    g_autofree char *subject_id = g_strconcat(LS_IMPORT_PREFIX, import_id, NULL);
    LsDraft draft = ls_outbox_draft(outbox, type, subject_id);
    draft.id = type == &ls_import_started ? import_id : NULL;
    return ls_outbox_add(outbox, ls_event_from_payload(&draft, owned, error));
}

static json_t *select_imports(LsDb *db, const char *import_id, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "import/sql/list-imports", LS_PARAMS(import_id), error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

json_t *ls_import_log_list(LsDb *db, GError **error)
{
    return select_imports(db, NULL, error);
}

json_t *ls_import_log_find(LsDb *db, const char *import_id, GError **error)
{
    g_autoptr(json_t) found =
        ls_uuid_parse(import_id, NULL) ? select_imports(db, import_id, error) : json_array();
    if (found && json_array_size(found) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no import %s", import_id);
    return json_incref(json_array_get(found, 0));
}

bool ls_import_is_withdrawn(LsDb *db, const char *import_id)
{
    g_autoptr(json_t) logged = ls_import_log_find(db, import_id, NULL);
    return logged && !g_str_equal(ls_json_text(logged, "state"), "unfinished");
}
