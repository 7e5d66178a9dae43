/* What the server and the command both know of the Model Context Protocol. */
#pragma once

#include "common/json.h"

#define LS_MCP_META "io.modelcontextprotocol/"
#define LS_MCP_VERSION_HEADER "MCP-Protocol-Version"
#define LS_MCP_METHOD_HEADER "Mcp-Method"
#define LS_MCP_NAME_HEADER "Mcp-Name"

typedef enum {
    LS_RPC_PARSE_ERROR = -32700,
    LS_RPC_INVALID_REQUEST = -32600,
    LS_RPC_NO_SUCH_METHOD = -32601,
    LS_RPC_INVALID_PARAMS = -32602,
    LS_RPC_INTERNAL_ERROR = -32603,
    LS_RPC_HEADER_MISMATCH = -32020,
    LS_RPC_UNSUPPORTED_VERSION = -32022,
} LsRpcCode;

/* What HTTP repeats of a message, so that proxies need not read it. Each may be NULL. */
typedef struct {
    const char *version;
    const char *method;
    const char *name; /* of the tool that is called */
} LsMcpHeaders;

/* They point into @message. */
LsMcpHeaders ls_mcp_headers_for(const json_t *message);

/* @text as a header can carry it. */
char *ls_mcp_header_value(const char *text);

/* Whether @header, which may be NULL, carries @text. */
bool ls_mcp_header_says(const char *header, const char *text);

/* The response to the request @id, which is NULL if it is not known. */
json_t *ls_mcp_error(json_t *id, LsRpcCode code, const char *message);
