#include "services/enricher/builtin/lexicon.h"

#include <gio/gio.h>

/* An entry is the top of its word's hash, above this many bits of information. Zero is a free slot. */
#define INFO_BITS 13

static guint64 fnv1a(guint64 hash, const char *text)
{
    for (const char *p = text; *p; p++)
        hash = (hash ^ (guchar)*p) * 0x100000001B3;
    return hash;
}

static guint32 find_entry(guint64 hash)
{
    static const guint32 *slots;
    static size_t mask;
    if (g_once_init_enter(&slots)) {
        static GBytes *table;
        table = g_resources_lookup_data("/lifestream/services/enricher/lexicon", 0, NULL);
        mask = g_bytes_get_size(table) / sizeof *slots - 1;
        g_once_init_leave(&slots, g_bytes_get_data(table, NULL));
    }
    for (size_t i = hash & mask; slots[i]; i = (i + 1) & mask) {
        guint32 entry = GUINT32_FROM_LE(slots[i]);
        if (entry >> INFO_BITS == hash >> 32 >> INFO_BITS)
            return entry;
    }
    return 0;
}

LsWordInfo ls_lexicon_find(const char *language, const char *word)
{
    guint32 entry = find_entry(fnv1a(fnv1a(fnv1a(0xCBF29CE484222325, language), ":"), word));
    return (LsWordInfo){
        .class = entry & 7,
        .commonness = entry >> 3 & 7,
        .determiner = entry >> 6 & 1,
        .abbreviation = entry >> 7 & 1,
        .dependent = entry >> 8 & 1,
        .boilerplate = entry >> 9 & 1,
        .personal = entry >> 10 & 1,
        .genre = entry >> 11 & 1,
        .backward = entry >> 12 & 1,
    };
}
