/* Gives each distinct hash a slot of its own, so that plain arrays of `size` can tally by hash. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 *hashes;
    guint size;
} LsSlots;

LsSlots ls_slots_new(guint most);
guint ls_slots_find(LsSlots *slots, guint32 hash);
void ls_slots_clear(LsSlots *slots);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsSlots, ls_slots_clear)
