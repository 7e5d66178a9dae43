#include "common/mcp.h"

#include <string.h>

LsMcpHeaders ls_mcp_headers_for(const json_t *message)
{
    const json_t *params = json_object_get(message, "params");
    const char *method = ls_json_text(message, "method");
    return (LsMcpHeaders){
        .version = ls_json_text(json_object_get(params, "_meta"), LS_MCP_META "protocolVersion"),
        .method = method,
        .name = g_strcmp0(method, "tools/call") == 0 ? ls_json_text(params, "name") : NULL,
    };
}

static char *encode(const char *text)
{
    g_autofree char *base64 = g_base64_encode((const guchar *)text, strlen(text));
    return g_strconcat("=?base64?", base64, "?=", NULL);
}

char *ls_mcp_header_value(const char *text)
{
    bool is_plain = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./")];
    return is_plain ? g_strdup(text) : encode(text);
}

bool ls_mcp_header_says(const char *header, const char *text)
{
    g_autofree char *encoded = encode(text);
    return g_strcmp0(header, text) == 0 || g_strcmp0(header, encoded) == 0;
}

json_t *ls_mcp_error(json_t *id, LsRpcCode code, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    return json_pack("{s:s, s:O?, s:{s:i, s:s}}", "jsonrpc", "2.0", "id", id, "error", "code", code,
                     "message", valid);
}
