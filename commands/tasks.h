/* Steering the agents: redoing their work, and pausing it. */
#pragma once

#include "commands/write.h"

/* @asked has a "task", and either "subject_ids" or any of "failed", "not_by_model" and "all". */
bool ls_command_redo(LsWrite *write, LsDb *db, const json_t *asked, GError **error);

/* Asks, in the bulk lane, for the pictures of each link whose pictures have never been sought. */
bool ls_command_keep_pictures(LsWrite *write, LsDb *db, GError **error);

bool ls_command_pause(LsWrite *write, const char *task, GError **error);
bool ls_command_resume(LsWrite *write, const char *task, GError **error);
