/* One use of a tool, and the functions that carry out each. tools.json describes them. */
#pragma once

#include "commands/caller.h"
#include "common/db.h"
#include "common/json.h"
#include "common/service.h"

/* Who is asking. All of it is borrowed. */
typedef struct {
    LsService *service;
    LsDb *db;
    const LsCaller *caller;
    GDateTime *now; /* in the user's zone */
} LsAssistant;

typedef struct {
    const LsAssistant *assistant;
    const json_t *arguments; /* they fit the tool's schema */
    GString *out;            /* the answer, written by the rules of answer.h */
} LsToolCall;

/* NULL if it is absent or empty. */
const char *ls_call_text(const LsToolCall *call, const char *name);
guint ls_call_number(const LsToolCall *call, const char *name, guint fallback);

/* LS_TIME_NONE if it is absent. */
bool ls_call_time(const LsToolCall *call, const char *name, gint64 *time, GError **error);

/* The subject id of the entry that the argument "id" names. */
char *ls_call_entry_id(const LsToolCall *call, GError **error);

/* Adds the ISO 8601 @time to the answer, in the user's zone. */
void ls_call_tell_time(const LsToolCall *call, const char *time, const char *format);

/* Adds a word for each state of @entry that is not the usual one. */
void ls_call_tell_states(const LsToolCall *call, const json_t *entry);

bool ls_tool_search(const LsToolCall *call, GError **error);
bool ls_tool_library(const LsToolCall *call, GError **error);
bool ls_tool_related(const LsToolCall *call, GError **error);
bool ls_tool_tags(const LsToolCall *call, GError **error);
bool ls_tool_read(const LsToolCall *call, GError **error);
bool ls_tool_day(const LsToolCall *call, GError **error);
bool ls_tool_measurements(const LsToolCall *call, GError **error);
bool ls_tool_save(const LsToolCall *call, GError **error);
bool ls_tool_note(const LsToolCall *call, GError **error);
bool ls_tool_edit(const LsToolCall *call, GError **error);
