/* Todos, sensors and annotations. The first two are written through /v1/events. */
#include "query/history/life.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/entry.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"
#include "subjects/annotation/events.h"

static bool list_todos(LsRequest *request, GError **error)
{
    LsPaging paging;
    gint64 as_of;
    return ls_request_paging(request, &paging, error) && ls_request_time(request, "as_of", &as_of, error) &&
           ls_reply_found(request, ls_todos_list(request->db, ls_request_query(request, "state"), as_of,
                                                 &paging, error));
}

static bool get_todo(LsRequest *request, GError **error)
{
    gint64 as_of;
    return ls_request_time(request, "as_of", &as_of, error) &&
           ls_reply_found(request, ls_todos_get(request->db, request->argument, as_of, error));
}

static bool list_sensors(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_sensors_list(request->db, error));
}

static bool list_readings(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsReadingFilter filter = { request->argument, .by = ls_request_query(request, "by"),
                               .zone = ls_request_query(request, "zone") };
    return ls_request_paging(request, &paging, error) &&
           ls_request_time(request, "since", &filter.since, error) &&
           ls_request_time(request, "until", &filter.until, error) &&
           ls_reply_found(request, ls_readings_list(request->db, &filter, &paging, error));
}

static bool get_subject(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_subjects_get(request->db, request->argument, error));
}

static bool list_annotations(LsRequest *request, GError **error)
{
    LsPaging paging;
    return ls_request_paging(request, &paging, error) &&
           ls_reply_found(request,
                          ls_annotations_list(request->db, ls_request_query(request, "link_subject_id"),
                                              &paging, error));
}

static bool write_annotation(LsRequest *request, const LsEventType *type, json_t *payload, unsigned status,
                             GError **error)
{
    g_autoptr(json_t) existing =
        request->argument ? ls_subjects_get(request->db, request->argument, error) : NULL;
    if (request->argument && !existing)
        return false;
    if (existing && !g_str_equal(ls_json_text(existing, "subject"), type->subject))
        return ls_fail(error, LS_ERROR_NOT_FOUND, "%s is not an annotation", request->argument);
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, type, request->argument);
    LsEvent *event = ls_event_from_payload(&draft, payload, error);
    return ls_write_add(write, event) && ls_write_commit(write, status, ls_write_receipt(event), NULL);
}

static bool put_annotation(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body)
        return false;
    if (!ls_json_text(body, "link_subject_id"))
        return ls_fail(error, LS_ERROR_INVALID, "link_subject_id: missing");
    if (ls_is_empty(ls_json_text(body, "quote")) && ls_is_empty(ls_json_text(body, "note")))
        return ls_fail(error, LS_ERROR_INVALID, "an annotation needs a quote or a note");
    g_autoptr(json_t) link =
        ls_entry_load(request->db, ls_json_text(body, "link_subject_id"), LS_DETAIL_CARD, error);
    return link && write_annotation(request, &ls_annotation_added, body,
                                    request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, error);
}

static bool remove_annotation(LsRequest *request, GError **error)
{
    return write_annotation(request, &ls_annotation_removed, NULL, MHD_HTTP_NO_CONTENT, error);
}

const LsRoute ls_life_routes[] = {
    { "GET", "/v1/todos", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_todos },
    { "GET", "/v1/todos/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_todo },
    { "GET", "/v1/sensors", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_sensors },
    { "GET", "/v1/sensors/{subject_id}/readings", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_readings },
    { "GET", "/v1/subjects/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_subject },
    { "GET", "/v1/annotations", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_annotations },
    { "POST", "/v1/annotations", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, put_annotation },
    { "PUT", "/v1/annotations/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, put_annotation },
    { "DELETE", "/v1/annotations/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, remove_annotation },
    { 0 },
};
