/* Undoing what one command did, to however many links, annotations and tags. */
#pragma once

#include "commands/write.h"

/* @change_id is its correlation id, in lower case. */
bool ls_command_undo_change(LsWrite *write, LsDb *db, const char *change_id, GError **error);
