/* Asking for a check for dead links. */
#pragma once

#include "commands/write.h"

/* @asked selects links as for a bulk change, or is empty for the whole library. If a check of that is under
 * way, the receipt names it and no other begins. */
bool ls_command_check(LsWrite *write, LsDb *db, const json_t *asked, GError **error);
