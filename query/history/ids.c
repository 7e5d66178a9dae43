#include "query/history/ids.h"

#include "common/error.h"
#include "common/text.h"

#include <string.h>

#define MOST_IDS 11

static const struct {
    const char *of;
    const char *statement;
    bool is_uuid;
} places[] = {
    { "subject", "query/history/sql/complete-subject", false },
    { "event", "query/history/sql/complete-event", true },
    { "correlation", "query/history/sql/complete-correlation", true },
};

json_t *ls_ids_complete(LsDb *db, const char *of, const char *prefix, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (!g_str_equal(places[i].of, ls_text_or(of, "subject")))
            continue;
        if (ls_is_empty(prefix) || (places[i].is_uuid && prefix[strspn(prefix, "0123456789abcdef-")])) {
            ls_fail(error, LS_ERROR_INVALID, "prefix: not the beginning of an id");
            return NULL;
        }
        g_autoptr(PGresult) rows =
            ls_db_run(db, places[i].statement, LS_PARAMS(prefix, G_STRINGIFY(MOST_IDS)), error);
        return rows ? json_pack("{s:o}", "items", ls_db_rows_json(rows)) : NULL;
    }
    ls_fail(error, LS_ERROR_INVALID, "of: not subject, event or correlation");
    return NULL;
}
