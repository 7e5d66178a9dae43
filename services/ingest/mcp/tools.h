/* The tools that a caller is offered. */
#pragma once

#include "services/ingest/mcp/call.h"

/* What a model should know of them all. */
const char *ls_tools_instructions(void);

json_t *ls_tools_list(const LsCaller *caller);

/* The result of a tools/call, which tells of any failure; NULL if there is no such tool. Blocks. */
json_t *ls_tools_call(const LsAssistant *assistant, const char *name, json_t *arguments);
