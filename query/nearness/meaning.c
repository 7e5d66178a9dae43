#include "query/nearness/measures.h"
#include "query/search/searcher.h"

/* The searcher answers one request at a time, so searches get their turn between these. */
#define BATCH 32

/* The searcher remembers what it has embedded, so on a slow machine a later request gets further. */
#define PATIENCE (4 * G_TIME_SPAN_SECOND)

LsNearness *ls_nearness_by_meaning(const GPtrArray *texts, const GPtrArray *kept_ids)
{
    g_autofree LsNearness *found = g_new(LsNearness, texts->len);
    g_autoptr(LsTerm) nothing = ls_term_new(LS_TERM_ALL);
    g_autoptr(json_t) links = ls_json_from_strings((const char *const *)kept_ids->pdata, kept_ids->len);
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    for (guint first = 0; first < texts->len; first += BATCH) {
        if (g_get_monotonic_time() > deadline)
            return NULL;
        guint count = MIN(BATCH, texts->len - first);
        json_t *request =
            json_pack("{s:o, s:O}", "texts",
                      ls_json_from_strings((const char *const *)texts->pdata + first, count), "links", links);
        g_autoptr(json_t) answer = ls_searcher_ask(nothing, request, NULL);
        const json_t *all = json_object_get(answer, "nearness");
        if (json_array_size(all) != count)
            return NULL;
        for (guint i = 0; i < count; i++) {
            const json_t *one = json_array_get(all, i);
            found[first + i] =
                (LsNearness){ (float)ls_json_number(one, "score"), (guint)ls_json_int(one, "nearest") };
        }
    }
    return g_steal_pointer(&found);
}
