/* The forgiving search, and related links. The exact search is that of links.c. */
#include "common/error.h"
#include "query/forgiving.h"
#include "services/ingest/routes.h"

#define RELATED_LINKS 10

static bool search(LsRequest *request, GError **error)
{
    LsLinkQuery query;
    LsPaging paging;
    if (ls_request_query(request, "as_of"))
        return ls_fail(error, LS_ERROR_INVALID, "as_of: only /v1/links can search the past");
    return ls_request_selection(request, &query, error) && ls_request_paging(request, &paging, error) &&
           ls_reply_found(request, ls_forgiving_search(request->db, &query, ls_request_query(request, "kind"),
                                                       &paging, error));
}

static bool list_related(LsRequest *request, GError **error)
{
    LsPaging paging;
    return ls_request_paging(request, &paging, error) &&
           ls_reply_found(request, ls_forgiving_related(request->db, request->argument,
                                                        ls_request_query(request, "limit") ? paging.limit
                                                                                           : RELATED_LINKS,
                                                        error));
}

const LsRoute ls_search_routes[] = {
    { "GET", "/v1/search", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, search },
    { "GET", "/v1/links/{subject_id}/related", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_related },
    { 0 },
};
