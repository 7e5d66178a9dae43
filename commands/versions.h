/* Choosing which version of an entry shows. */
#pragma once

#include "commands/write.h"

bool ls_command_restore_version(LsWrite *write, LsDb *db, const char *version_id, GError **error);
