/* How near in meaning some texts are to some links. The texts are feeds' items, which are too many and too
 * fleeting to have vectors in the log. */
#include "query/nearness/nearness.h"

#include "meaning/vector.h"
#include "services/searcher/answers.h"

#include <string.h>

/* An inbox is asked for again and again. */
#define MOST_REMEMBERED 4000

/* To a model that reads only English, all texts in another language are alike. */
#define FOREIGN_WEIGHT 0.5F

typedef struct {
    GBytes *vector;
    float scale;
    guint place;
} Link;

static void clear_link(void *link)
{
    g_bytes_unref(((Link *)link)->vector);
}

static GArray *links_with_vectors(LsIndex *index, const LsEmbedder *embedder, const json_t *ids)
{
    ls_index_wake(index);
    GArray *links = g_array_new(false, false, sizeof(Link));
    g_array_set_clear_func(links, clear_link);
    for (guint i = 0; i < json_array_size(ids); i++) {
        guint32 number = ls_items_find(index->items, "link", json_string_value(json_array_get(ids, i)));
        Link link = { ls_vectors_get(ls_index_vectors(index), number), .place = i };
        if (!link.vector)
            continue;
        link.scale = ls_vector_scale(g_bytes_get_data(link.vector, NULL), g_bytes_get_size(link.vector));
        if (ls_item(index->items, number)->language != 0 && ls_embedder_has_vocabulary(embedder))
            link.scale *= FOREIGN_WEIGHT;
        g_array_append_val(links, link);
    }
    return links;
}

static char *key_of(const LsIndex *index, const char *text)
{
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)index->model, strlen(index->model),
                                     text, -1);
}

/* Lends the vectors of @texts, until the next call. NULL if the model is away. */
static GPtrArray *vectors_of(const LsIndex *index, LsEmbedder *embedder, const json_t *texts)
{
    static GHashTable *remembered;
    if (!remembered)
        remembered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    if (g_hash_table_size(remembered) > MOST_REMEMBERED)
        g_hash_table_remove_all(remembered);

    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    for (guint i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        g_ptr_array_add(keys, key_of(index, text));
        if (!g_hash_table_contains(remembered, keys->pdata[i]))
            g_ptr_array_add(unknown, (char *)text);
    }
    g_autoptr(GPtrArray) made =
        ls_embedder_embed(embedder, (const char *const *)unknown->pdata, unknown->len, LS_LANE_LIVE, NULL);
    if (!made)
        return NULL;
    for (guint i = 0; i < made->len; i++)
        g_hash_table_insert(remembered, key_of(index, unknown->pdata[i]), g_bytes_ref(made->pdata[i]));
    GPtrArray *vectors = g_ptr_array_new();
    for (guint i = 0; i < keys->len; i++)
        g_ptr_array_add(vectors, g_hash_table_lookup(remembered, keys->pdata[i]));
    return vectors;
}

static json_t *measure(GBytes *vector, const GArray *links)
{
    size_t length;
    const gint8 *values = g_bytes_get_data(vector, &length);
    float scale = ls_vector_scale(values, length);
    LsNeighbours neighbours = { 0 };
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        if (g_bytes_get_size(link->vector) == length)
            ls_neighbours_offer(&neighbours, link->place,
                                (float)ls_vector_dot(values, g_bytes_get_data(link->vector, NULL), length) *
                                    scale * link->scale);
    }
    LsNearness nearness = ls_neighbours_weigh(&neighbours);
    return json_pack("{s:f, s:i}", "score", (double)nearness.score, "nearest", (int)nearness.nearest);
}

json_t *ls_answer_nearness(LsIndex *index, LsEmbedder *embedder, const json_t *request)
{
    g_autoptr(GArray) links =
        embedder ? links_with_vectors(index, embedder, json_object_get(request, "links")) : NULL;
    g_autoptr(GPtrArray) vectors =
        links && links->len > 0 ? vectors_of(index, embedder, json_object_get(request, "texts")) : NULL;
    json_t *all = json_array();
    for (guint i = 0; vectors && i < vectors->len; i++)
        json_array_append_new(all, measure(vectors->pdata[i], links));
    return json_pack("{s:o}", "nearness", all);
}
