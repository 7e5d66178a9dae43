/* What sensors measured. That is written through /v1/events. */
#include "services/ingest/routes.h"
#include "common/error.h"
#include "common/text.h"
#include "query/measurements/thermometers.h"

static bool read_times(LsRequest *request, LsReadingFilter *filter, LsPaging *paging, GError **error)
{
    filter->by = ls_request_query(request, "by");
    filter->zone = ls_request_query(request, "zone");
    return ls_request_paging(request, paging, error) &&
           ls_request_time(request, "since", &filter->since, error) &&
           ls_request_time(request, "until", &filter->until, error);
}

static bool list_series(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_series_list(request->db, error));
}

static bool list_measurements(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsReadingFilter filter = { ls_request_query(request, "subject_id"), ls_request_query(request, "quantity"),
                               ls_text_or(ls_request_query(request, "unit"), "") };
    if (!filter.subject_id || !filter.quantity)
        return ls_fail(error, LS_ERROR_INVALID,
                       "subject_id, quantity and unit must name a series, as /v1/series lists them");
    return read_times(request, &filter, &paging, error) && ls_series_check(request->db, &filter, error) &&
           ls_reply_found(request, ls_readings_list(request->db, &filter, &paging, error));
}

static bool list_thermometers(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_thermometers_list(request->db, error));
}

static bool list_temperatures(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsReadingFilter filter = { request->argument };
    return read_times(request, &filter, &paging, error) &&
           ls_reply_found(request, ls_thermometers_read(request->db, filter, &paging, error));
}

const LsRoute ls_measurement_routes[] = {
    { "GET", "/v1/series", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_series },
    { "GET", "/v1/measurements", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_measurements },
    { "GET", "/v1/sensors", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_thermometers },
    { "GET", "/v1/sensors/{subject_id}/readings", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_temperatures },
    { 0 },
};
