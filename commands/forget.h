/* Erasing a subject for good. This writes the tombstones, and the materializer does the rest. */
#pragma once

#include "commands/write.h"

/* What would go. */
json_t *ls_forgetting_plan(LsDb *db, const char *subject_id, GError **error);

bool ls_command_forget(LsWrite *write, LsDb *db, const char *subject_id, GError **error);

/* Once the ledger has the write: blocks for a while, and says whether it is still "erasing" or "scrubbing".
 */
json_t *ls_forgetting_await(LsDb *db, const char *correlation_id);
