/* The user's days. */
#include "services/ingest/routes.h"
#include "query/days/days.h"

static bool get_period(LsRequest *request, GError **error)
{
    g_autoptr(LsPeriod) period = ls_period_parse(request->argument, ls_request_query(request, "zone"), error);
    return period && ls_reply_found(request, ls_days_get(request->db, period, error));
}

static bool get_earlier(LsRequest *request, GError **error)
{
    g_autoptr(LsPeriod) day = ls_period_parse(request->argument, ls_request_query(request, "zone"), error);
    return day && ls_reply_found(request, ls_days_recall(request->db, day, error));
}

const LsRoute ls_day_routes[] = {
    { "GET", "/v1/days/{date}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_period },
    { "GET", "/v1/days/{date}/earlier", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_earlier },
    { 0 },
};
