/* A change that was undone is folded as if it had never been made, so what came after it stands. */
#pragma once

#include "common/event.h"

/* The set of the correlation ids that @events undo, or NULL if they undo none. It points into them. */
GHashTable *ls_undone_changes(const GPtrArray *events);

/* What agents made of a change is not part of it. @changes may be NULL. */
bool ls_is_undone(GHashTable *changes, const LsEvent *event);
