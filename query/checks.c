#include "query/checks.h"

#define LISTED "20"

json_t *ls_checks_list(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/checks", LS_PARAMS(NULL, LISTED), error);
    return rows ? json_pack("{s:o}", "items", ls_db_rows_json(rows)) : NULL;
}

json_t *ls_checks_get(LsDb *db, const char *subject_id, GError **error)
{
    return ls_db_select_one(db, "query/sql/checks", LS_PARAMS(subject_id, "1"), error,
                            "there is no such check, or not yet");
}
