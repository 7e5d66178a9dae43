/* Reading the log: by filter, as it grows, and by cause. */
#include "common/text.h"
#include "query/history/ids.h"
#include "query/history/log.h"
#include "query/history/trace.h"
#include "services/ingest/routes.h"
#include "services/ingest/tail.h"

/* @filter points into @types. */
static bool read_filter(const LsRequest *request, LsEventFilter *filter, GString *types, GError **error)
{
    g_autoptr(GPtrArray) given = ls_request_values(request, "event_type");
    for (guint i = 0; i < given->len; i++)
        g_string_append(g_string_append(types, i > 0 ? "," : ""), given->pdata[i]);
    *filter = (LsEventFilter){
        .subject = ls_request_query(request, "subject"),
        .subject_id = ls_request_query(request, "subject_id"),
        .event_type = ls_text_or(types->str, NULL),
        .source = ls_request_query(request, "source"),
        .correlation_id = ls_request_query(request, "correlation_id"),
    };
    return ls_request_flag(request, "brief", &filter->brief, error) &&
           ls_request_time(request, "since", &filter->since, error) &&
           ls_request_time(request, "until", &filter->until, error) && ls_event_filter_check(filter, error);
}

static bool list_events(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsEventFilter filter;
    g_autoptr(GString) types = g_string_new(NULL);
    return ls_request_paging(request, &paging, error) && read_filter(request, &filter, types, error) &&
           ls_reply_found(request, ls_events_list(request->db, &filter, &paging, error));
}

static bool get_event(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_events_get(request->db, request->argument, error));
}

/* An event's id finds the place even in a ledger that was refilled. Until there has been an event to name,
 * the id is "@" and a position, so that a listener who reconnects then misses nothing either. */
static bool tail_events(LsRequest *request, GError **error)
{
    const char *last = ls_request_header(request, "Last-Event-ID");
    last = last ? last : ls_request_query(request, "last_event_id");
    LsEventFilter filter;
    g_autoptr(GString) types = g_string_new(NULL);
    gint64 end;
    gint64 position = 0;
    if (!read_filter(request, &filter, types, error) || !ls_log_position(request->db, NULL, &end, error) ||
        (last && !ls_log_position(request->db, last, &position, error)))
        return false;
    bool resumes = position > 0 || (last && last[0] == '@' &&
                                    g_ascii_string_to_signed(last + 1, 10, 0, end, &position, NULL));
    g_autofree char *greeting = resumes ? g_strdup("retry: 500\n\n")
                                        : g_strdup_printf("retry: 500\nid: @%" G_GINT64_FORMAT "\n%s\n", end,
                                                          last ? "event: lost\ndata: {}\n" : "");
    return ls_tail_listen(request, &filter, resumes ? position : end, greeting, error);
}

static bool get_trace(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_trace(request->db, request->argument, error));
}

static bool complete_id(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_ids_complete(request->db, ls_request_query(request, "of"),
                                                   ls_request_query(request, "prefix"), error));
}

static bool list_dead_letters(LsRequest *request, GError **error)
{
    LsPaging paging;
    return ls_request_paging(request, &paging, error) &&
           ls_reply_found(request, ls_dead_letters_list(request->db, &paging, error));
}

const LsRoute ls_history_routes[] = {
    { "GET", "/v1/events", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_events },
    { "GET", "/v1/events/{event_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_event },
    { "GET", "/v1/tail", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, tail_events },
    { "GET", "/v1/trace/{id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_trace },
    { "GET", "/v1/ids", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, complete_id },
    { "GET", "/v1/dead-letters", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_dead_letters },
    { 0 },
};
