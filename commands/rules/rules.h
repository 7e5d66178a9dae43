/* Making, changing and removing rules. */
#pragma once

#include "commands/write.h"

#define LS_MAX_RULES 200

/* Makes a rule of "q", "changes", and any "name" and "paused"; or, with a @subject_id, replaces those of them
 * that @asked has. */
bool ls_command_set_rule(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error);

bool ls_command_remove_rule(LsWrite *write, LsDb *db, const char *subject_id, GError **error);
