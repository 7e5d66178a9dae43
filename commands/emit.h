/* Writing events that the caller has spelt out. */
#pragma once

#include "commands/write.h"

#define LS_EMIT_MAX_EVENTS 10000

/* @events is one event, or an array of them, whose receipts are then the "items" of the whole. */
bool ls_command_emit(LsWrite *write, json_t *events, GError **error);
