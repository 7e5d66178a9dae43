/* The Model Context Protocol over HTTP: one message in, and its answer out as JSON. */
#include "services/ingest/routes.h"
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"
#include "query/days/period.h"
#include "services/ingest/mcp/origin.h"
#include "services/ingest/mcp/rpc.h"

static GDateTime *now_for(const LsRequest *request, GError **error)
{
    const char *name = ls_request_query(request, "zone");
    g_autoptr(GTimeZone) zone = name ? ls_zone_find(name) : g_time_zone_new_local();
    if (!zone)
        ls_fail(error, LS_ERROR_INVALID, "zone: must be such as Europe/Berlin");
    return zone ? g_date_time_new_now(zone) : NULL;
}

static bool exchange(LsRequest *request, GError **error)
{
    if (!ls_origin_is_ours(ls_request_header(request, MHD_HTTP_HEADER_ORIGIN),
                           ls_request_header(request, MHD_HTTP_HEADER_HOST),
                           ls_setting("LIFESTREAM_EXTERNAL_URL")))
        return ls_fail(error, LS_ERROR_FORBIDDEN, "Origin: a page of another site may not call this");
    g_autoptr(GDateTime) now = now_for(request, error);
    if (!now)
        return false;
    g_autoptr(GError) malformed = NULL;
    g_autoptr(json_t) message = ls_json_parse(request->body->str, request->body->len, NULL, &malformed);
    if (!message)
        return ls_reply_json(request, MHD_HTTP_BAD_REQUEST,
                             ls_mcp_error(NULL, LS_RPC_PARSE_ERROR, malformed->message));

    const LsAssistant assistant = { request->service, request->db, &request->caller, now };
    const LsMcpHeaders headers = { ls_request_header(request, LS_MCP_VERSION_HEADER),
                                   ls_request_header(request, LS_MCP_METHOD_HEADER),
                                   ls_request_header(request, LS_MCP_NAME_HEADER) };
    LsRpcAnswer answer = ls_rpc_answer(&assistant, &headers, message);
    return answer.body ? ls_reply_json(request, answer.status, answer.body)
                       : ls_reply(request, answer.status, ls_response_new(g_string_new(NULL), NULL));
}

static const LsRoute routes[] = {
    { "POST", "/mcp", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 4 * LS_MIB, exchange },
    { 0 },
};

static bool owns(const char *path)
{
    return g_str_equal(path, "/mcp");
}

static json_t *problem(unsigned status, const char *detail)
{
    return ls_mcp_error(
        NULL, status < MHD_HTTP_INTERNAL_SERVER_ERROR ? LS_RPC_INVALID_REQUEST : LS_RPC_INTERNAL_ERROR,
        detail);
}

const LsProtocol ls_mcp_protocol = {
    .owns = owns,
    .routes = (const LsRoute *const[]){ routes, NULL },
    .schemes = (const char *const[]){ "Bearer", "Token", NULL },
    .problem = problem,
    .problem_type = "application/json",
};
