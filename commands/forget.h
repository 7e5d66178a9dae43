/* Erasing a subject for good. This writes the tombstones, and the materializer does the rest. */
#pragma once

#include "commands/write.h"

/* What would go. */
json_t *ls_forgetting_plan(LsDb *db, const char *subject_id, GError **error);

bool ls_command_forget(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

/* For a command that has worked out by itself which subjects go. */
bool ls_forgetting_add_tombstone(LsWrite *write, const char *subject, const char *subject_id, GError **error);

/* Forgets every link in the trash, if there are as many as the caller was shown: @expected, a JSON number. */
bool ls_command_empty_trash(LsWrite *write, LsDb *db, const json_t *expected, GError **error);

/* The entries in the trash; -1 on failure. */
gint64 ls_trash_count(LsDb *db, GError **error);

/* Once the ledger has the write: blocks for a while, and says whether it is still "erasing" or "scrubbing".
 */
json_t *ls_forgetting_await(LsDb *db, const char *correlation_id);
