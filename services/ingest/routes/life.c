/* Todos and annotations. Todos are written through /v1/events. */
#include "query/history/life.h"
#include "commands/annotate.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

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

static bool put_annotation(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_annotate(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, NULL);
}

static bool remove_annotation(LsRequest *request, GError **error)
{
    return ls_command_remove_annotation(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

const LsRoute ls_life_routes[] = {
    { "GET", "/v1/todos", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_todos },
    { "GET", "/v1/todos/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_todo },
    { "GET", "/v1/subjects/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_subject },
    { "GET", "/v1/annotations", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_annotations },
    { "POST", "/v1/annotations", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, put_annotation },
    { "PUT", "/v1/annotations/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, put_annotation },
    { "DELETE", "/v1/annotations/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, remove_annotation },
    { 0 },
};
