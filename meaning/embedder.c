#include "meaning/embedder.h"

#include "common/config.h"
#include "common/error.h"
#include "meaning/api.h"

struct LsEmbedder {
    bool by_api;
};

char *ls_embedder_name(void)
{
    return ls_setting("LIFESTREAM_EMBED_URL") ? g_strdup(ls_setting("LIFESTREAM_EMBED_MODEL")) : NULL;
}

LsEmbedder *ls_embedder_open(GError **error)
{
    g_autofree char *name = ls_embedder_name();
    if (!name) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "set LIFESTREAM_EMBED_URL and LIFESTREAM_EMBED_MODEL");
        return NULL;
    }
    return g_new0(LsEmbedder, 1);
}

void ls_embedder_free(LsEmbedder *embedder)
{
    g_free(embedder);
}

GPtrArray *ls_embedder_embed(LsEmbedder *embedder, const char *const *texts, guint count, LsLane lane,
                             GError **error)
{
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_full(count, (GDestroyNotify)g_bytes_unref);
    return !count || ls_embed_api_ask(texts, count, lane, vectors, error) ? g_steal_pointer(&vectors) : NULL;
}

bool ls_embedder_knows(const LsEmbedder *embedder, const char *word)
{
    return false;
}

char *ls_embedder_check(GError **error)
{
    if (!ls_setting("LIFESTREAM_EMBED_URL"))
        return g_strdup("no model, so search goes by words alone");
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(error);
    g_autoptr(GPtrArray) vectors =
        embedder ? ls_embedder_embed(embedder, (const char *[]){ "moss" }, 1, LS_LANE_BULK, error) : NULL;
    g_autofree char *name = ls_embedder_name();
    return vectors
               ? g_strdup_printf("%s gives vectors of %zu numbers", name, g_bytes_get_size(vectors->pdata[0]))
               : NULL;
}
