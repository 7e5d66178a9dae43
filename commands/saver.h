/* What a token that may only save can post. It must learn nothing of the library that way, and change
 * nothing in it. */
#pragma once

#include "commands/caller.h"
#include "common/event.h"

/* Whether it may post about @event's subject. The type's own access is for the caller to check. */
bool ls_saver_may_name(const LsEvent *event, GError **error);

/* A derived id can be worked out by anyone. With one, the token could take the place of an event of ours that
 * is still to come, or find out whether there is one. So those that @object names become the token's own. */
void ls_saver_confine_ids(const LsCaller *caller, json_t *object);
