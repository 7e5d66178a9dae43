#include "services/ingest/mcp/rpc.h"

#include "common/text.h"
#include "services/ingest/mcp/tools.h"

#include <microhttpd.h>

#define MAX_BATCH 20
#define CACHE_MILLISECONDS 3600000
#define STATELESS_VERSION "2026-07-28"

/* The newest first. */
static const char *const versions[] = { STATELESS_VERSION, "2025-11-25", "2025-06-18",
                                        "2025-03-26",      "2024-11-05", NULL };
static const char *const *const handshake_versions = versions + 1;

typedef struct {
    const LsAssistant *assistant;
    json_t *id;
    json_t *params;
    bool stateless;
} Request;

static bool has_handshake(const char *version)
{
    return g_strv_contains(handshake_versions, version);
}

static json_t *list_versions(void)
{
    return ls_json_from_strings(versions, G_N_ELEMENTS(versions) - 1);
}

static json_t *server_info(void)
{
    return json_pack("{s:s, s:s}", "name", "lifestream", "version", LS_VERSION);
}

static LsRpcAnswer refuse(const Request *request, unsigned status, LsRpcCode code, const char *message)
{
    return (LsRpcAnswer){ ls_mcp_error(request->id, code, message), status };
}

/* Takes @result. */
static LsRpcAnswer succeed(const Request *request, json_t *result)
{
    if (request->stateless)
        json_object_update_new(result, json_pack("{s:s, s:{s:o}}", "resultType", "complete", "_meta",
                                                 LS_MCP_META "serverInfo", server_info()));
    return (LsRpcAnswer){ json_pack("{s:s, s:O, s:o}", "jsonrpc", "2.0", "id", request->id, "result", result),
                          MHD_HTTP_OK };
}

/* What is offered depends on the token, so only its own client may keep the answer. */
static LsRpcAnswer succeed_for_a_while(const Request *request, json_t *result)
{
    if (request->stateless)
        json_object_update_new(result,
                               json_pack("{s:i, s:s}", "ttlMs", CACHE_MILLISECONDS, "cacheScope", "private"));
    return succeed(request, result);
}

static json_t *introduce(json_t *result)
{
    json_object_update_new(result, json_pack("{s:{s:{}}, s:s}", "capabilities", "tools", "instructions",
                                             ls_tools_instructions()));
    return result;
}

static LsRpcAnswer initialize(const Request *request)
{
    const char *wanted = ls_json_text(request->params, "protocolVersion");
    if (!wanted)
        return refuse(request, MHD_HTTP_OK, LS_RPC_INVALID_PARAMS, "protocolVersion: missing");
    const char *version = has_handshake(wanted) ? wanted : handshake_versions[0];
    return succeed(
        request, introduce(json_pack("{s:s, s:o}", "protocolVersion", version, "serverInfo", server_info())));
}

static LsRpcAnswer ping(const Request *request)
{
    return succeed(request, json_object());
}

static LsRpcAnswer discover(const Request *request)
{
    return succeed_for_a_while(request, introduce(json_pack("{s:o}", "supportedVersions", list_versions())));
}

static LsRpcAnswer list_tools(const Request *request)
{
    return succeed_for_a_while(request,
                               json_pack("{s:o}", "tools", ls_tools_list(request->assistant->caller)));
}

static LsRpcAnswer call_tool(const Request *request)
{
    json_t *given = json_object_get(request->params, "arguments");
    g_autoptr(json_t) arguments = given && !json_is_null(given) ? json_incref(given) : json_object();
    if (!json_is_object(arguments))
        return refuse(request, MHD_HTTP_OK, LS_RPC_INVALID_PARAMS, "arguments: must be an object");
    json_t *result =
        ls_tools_call(request->assistant, ls_text_or(ls_json_text(request->params, "name"), ""), arguments);
    return result ? succeed(request, result)
                  : refuse(request, MHD_HTTP_OK, LS_RPC_INVALID_PARAMS, "name: there is no such tool");
}

static LsRpcAnswer dispatch(const Request *request, const char *method)
{
    static const struct {
        const char *name;
        bool after_handshake, stateless;
        LsRpcAnswer (*answer)(const Request *request);
    } methods[] = {
        { "initialize", true, false, initialize },    { "ping", true, false, ping },
        { "server/discover", false, true, discover }, { "tools/list", true, true, list_tools },
        { "tools/call", true, true, call_tool },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (g_str_equal(methods[i].name, method) &&
            (request->stateless ? methods[i].stateless : methods[i].after_handshake))
            return methods[i].answer(request);
    /* After a handshake, 404 would say that the session has ended. */
    return refuse(request, request->stateless ? MHD_HTTP_NOT_FOUND : MHD_HTTP_OK, LS_RPC_NO_SUCH_METHOD,
                  "there is no such method; this server has only tools");
}

static LsRpcAnswer refuse_version(const Request *request, const char *version)
{
    LsRpcAnswer answer =
        refuse(request, MHD_HTTP_BAD_REQUEST, LS_RPC_UNSUPPORTED_VERSION, "Unsupported protocol version");
    g_autofree char *requested = g_utf8_make_valid(version, -1);
    json_object_set_new(json_object_get(answer.body, "error"), "data",
                        json_pack("{s:o, s:s}", "supported", list_versions(), "requested", requested));
    return answer;
}

static LsRpcAnswer answer_stateless(const Request *request, const LsMcpHeaders *sent,
                                    const LsMcpHeaders *meant)
{
    if (meant->version && g_strcmp0(sent->version, meant->version) != 0)
        return refuse(request, MHD_HTTP_BAD_REQUEST, LS_RPC_HEADER_MISMATCH,
                      "the header " LS_MCP_VERSION_HEADER " must say what the body says");
    if (!g_str_equal(sent->version, STATELESS_VERSION))
        return refuse_version(request, sent->version);
    const json_t *meta = json_object_get(request->params, "_meta");
    if (!meant->version || !json_is_object(json_object_get(meta, LS_MCP_META "clientCapabilities")))
        return refuse(request, MHD_HTTP_BAD_REQUEST, LS_RPC_INVALID_PARAMS,
                      "_meta: must have " LS_MCP_META "protocolVersion and " LS_MCP_META
                      "clientCapabilities");
    if (!ls_mcp_header_says(sent->method, meant->method) ||
        (meant->name && !ls_mcp_header_says(sent->name, meant->name)))
        return refuse(request, MHD_HTTP_BAD_REQUEST, LS_RPC_HEADER_MISMATCH,
                      "the headers " LS_MCP_METHOD_HEADER " and " LS_MCP_NAME_HEADER
                      " must say what the body says");
    return dispatch(request, meant->method);
}

static LsRpcAnswer answer_one(const LsAssistant *assistant, const LsMcpHeaders *sent, json_t *message)
{
    LsMcpHeaders meant = ls_mcp_headers_for(message);
    json_t *id = json_object_get(message, "id");
    Request request = { assistant, json_is_string(id) || json_is_integer(id) ? id : NULL,
                        json_object_get(message, "params") };
    bool is_response = json_object_get(message, "result") || json_object_get(message, "error");
    if (g_strcmp0(ls_json_text(message, "jsonrpc"), "2.0") != 0 || (!meant.method && !is_response) ||
        (meant.method && id && !request.id) || (request.params && !json_is_object(request.params)))
        return refuse(&request, MHD_HTTP_BAD_REQUEST, LS_RPC_INVALID_REQUEST,
                      "this is no JSON-RPC 2.0 request");
    if (!meant.method || !id)
        return (LsRpcAnswer){ NULL, MHD_HTTP_ACCEPTED };

    /* The handshake is where a version is agreed on, whatever its header says. */
    const char *version =
        meant.version || g_str_equal(meant.method, "initialize") ? meant.version : sent->version;
    request.stateless = version && !has_handshake(version);
    return request.stateless ? answer_stateless(&request, sent, &meant) : dispatch(&request, meant.method);
}

LsRpcAnswer ls_rpc_answer(const LsAssistant *assistant, const LsMcpHeaders *headers, json_t *message)
{
    if (json_array_size(message) == 0)
        return answer_one(assistant, headers, message);
    /* Only 2025-03-26 has batches. */
    if (json_array_size(message) > MAX_BATCH)
        return refuse(&(Request){ 0 }, MHD_HTTP_BAD_REQUEST, LS_RPC_INVALID_REQUEST,
                      "a batch may have " G_STRINGIFY(MAX_BATCH) " messages");
    g_autoptr(json_t) answers = json_array();
    for (size_t i = 0; i < json_array_size(message); i++)
        json_array_append_new(answers, answer_one(assistant, headers, json_array_get(message, i)).body);
    return json_array_size(answers) > 0 ? (LsRpcAnswer){ g_steal_pointer(&answers), MHD_HTTP_OK }
                                        : (LsRpcAnswer){ NULL, MHD_HTTP_ACCEPTED };
}
