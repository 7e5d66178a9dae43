#include "import/log.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/id.h"
#include "subjects/import/events.h"

#define NO_IMPORT "there is no import %s"

bool ls_import_log_add(LsOutbox *outbox, const LsEventType *type, const char *import_id, json_t *payload,
                       GError **error)
{
    g_autoptr(json_t) owned = payload;
    g_autofree char *subject_id = g_strconcat(LS_IMPORT_PREFIX, import_id, NULL);
    LsDraft draft = ls_outbox_draft(outbox, type, subject_id);
    draft.id = type == &ls_import_started ? import_id : NULL;
    return ls_outbox_add(outbox, ls_event_from_payload(&draft, owned, error));
}

json_t *ls_import_log_list(LsDb *db, GError **error)
{
    return ls_db_select_all(db, "import/sql/list-imports", LS_PARAMS(NULL), error);
}

json_t *ls_import_log_find(LsDb *db, const char *import_id, GError **error)
{
    if (ls_uuid_parse(import_id, NULL))
        return ls_db_select_one(db, "import/sql/list-imports", LS_PARAMS(import_id), error, NO_IMPORT,
                                import_id);
    ls_fail(error, LS_ERROR_NOT_FOUND, NO_IMPORT, import_id);
    return NULL;
}

bool ls_import_is_withdrawn(LsDb *db, const char *import_id)
{
    g_autoptr(json_t) logged = ls_import_log_find(db, import_id, NULL);
    return logged && !g_str_equal(ls_json_text(logged, "state"), "unfinished");
}
