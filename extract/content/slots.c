#include "extract/content/slots.h"

#define MAX_PROBES 32

LsSlots ls_slots_new(guint most)
{
    guint size = 2U << g_bit_storage(most);
    return (LsSlots){ g_new0(guint32, size), size };
}

/* A page made of colliding hashes gets shared slots, not a long search. */
guint ls_slots_find(LsSlots *slots, guint32 hash)
{
    guint slot = hash & (slots->size - 1);
    for (int i = 0; i < MAX_PROBES && slots->hashes[slot] && slots->hashes[slot] != hash; i++)
        slot = (slot + 1) & (slots->size - 1);
    slots->hashes[slot] = hash;
    return slot;
}

void ls_slots_clear(LsSlots *slots)
{
    g_free(slots->hashes);
}
