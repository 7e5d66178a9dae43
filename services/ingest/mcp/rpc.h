/* The messages of the Model Context Protocol. Its revisions up to 2025-11-25 begin with a handshake; from
 * 2026-07-28 on, each request names its revision. We keep no session in either, so any ingest can answer. */
#pragma once

#include "common/mcp.h"
#include "services/ingest/mcp/call.h"

typedef struct {
    json_t *body; /* NULL if the message asks for no answer */
    unsigned status;
} LsRpcAnswer;

/* @headers is what came beside @message, which may be a batch. Blocks. */
LsRpcAnswer ls_rpc_answer(const LsAssistant *assistant, const LsMcpHeaders *headers, json_t *message);
