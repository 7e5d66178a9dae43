#include "services/fetcher/shown.h"

#include "common/ledger.h"

bool ls_shown_load(LsDb *db, const LsLink *link, LsEvent **page, GError **error)
{
    *page = NULL;
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/fetcher/sql/shown-page", LS_PARAMS(link->subject_id), error);
    if (!rows || PQntuples(rows) == 0)
        return rows != NULL;
    *page = ls_ledger_event(rows, 0, error);
    return *page != NULL;
}
