/* Holds a tool's arguments against its inputSchema, as far as tools.json uses JSON Schema. */
#pragma once

#include "common/json.h"

/* Takes the nulls out of @arguments, and the empty strings that are no choice of an enum: some models fill in
 * every argument. An error says how to do better. */
bool ls_arguments_check(json_t *arguments, const json_t *schema, GError **error);
