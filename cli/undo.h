/* Taking a change back. */
#pragma once

#include "common/json.h"

/* Tells people the command that undoes what @receipt is for, if that changed anything. */
void ls_undo_offer(bool json, const json_t *receipt);
