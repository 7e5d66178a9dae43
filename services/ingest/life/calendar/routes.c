/* Appointments, and the files that they come in. */
#include "services/ingest/routes.h"
#include "import/calendar.h"
#include "query/calendar/appointments.h"
#include "reader/calendar/answer.h"
#include "services/ingest/commit.h"
#include "services/ingest/spooled.h"

static bool list_appointments(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsAppointmentFilter filter = { .zone = ls_request_query(request, "zone"),
                                   .words = ls_request_query(request, "q"),
                                   .series = ls_request_query(request, "series") };
    return ls_request_paging(request, &paging, error) &&
           ls_request_time(request, "since", &filter.since, error) &&
           ls_request_time(request, "until", &filter.until, error) &&
           ls_reply_found(request, ls_appointments_list(request->db, &filter, &paging, error));
}

static bool get_appointment(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_appointments_get(request->db, request->argument, error));
}

static bool import_calendar(LsRequest *request, GError **error)
{
    if (!ls_request_check_options(request, (const char *const[]){ "name", NULL }, error))
        return false;
    g_autoptr(GMappedFile) file = ls_spooled_map(request, error);
    if (!file)
        return false;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(LsOutbox) outbox = ls_request_outbox(request);
    json_t *report = ls_import_calendar(outbox, request->db, bytes, ls_request_query(request, "name"), error);
    if (!report)
        return false;
    unsigned status = !ls_json_text(report, "correlation_id") ? MHD_HTTP_OK
                      : ls_outbox_confirm(outbox)             ? MHD_HTTP_CREATED
                                                              : MHD_HTTP_ACCEPTED;
    return ls_reply_json(request, status, report);
}

const LsRoute ls_calendar_routes[] = {
    { "GET", "/v1/appointments", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_appointments },
    { "GET", "/v1/appointments/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_appointment },
    { "POST", "/v1/calendar/import", LS_NEEDS_FULL, LS_RUNS_LONG, LS_CALENDAR_MAX_BYTES, import_calendar },
    { 0 },
};
