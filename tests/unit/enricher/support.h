#pragma once

#include "services/enricher/page.h"

#include <glib.h>

static inline LsPageFacts page_of(const char *title, const char *text)
{
    return (LsPageFacts){ "", title, "", text, "", "", "", "text/html" };
}

static inline char *joined(const GPtrArray *tags)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < tags->len; i++)
        g_string_append_printf(list, "%s%s", i ? "|" : "", (const char *)tags->pdata[i]);
    return g_string_free(list, FALSE);
}

/* @count of @pieces, in a random order. */
static inline char *jumble(GRand *dice, const char *const *pieces, size_t kinds, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append(text, pieces[g_rand_int(dice) % kinds]);
    return g_string_free(text, FALSE);
}
