#include "meaning/embedder.h"

#include "common/config.h"
#include "common/error.h"
#include "meaning/api.h"
#include "meaning/bert/bert.h"
#include "meaning/files.h"

#include <malloc.h>
#include <unistd.h>

#define HOW_TO_GET "`lifestream model get` downloads one"

/* An API's has neither. */
struct LsEmbedder {
    LsWordpiece *wordpiece;
    LsBert *bert;
};

static bool uses_api(void)
{
    return ls_setting("LIFESTREAM_EMBED_URL") != NULL;
}

char *ls_embedder_name(void)
{
    if (uses_api())
        return g_strdup(ls_setting("LIFESTREAM_EMBED_MODEL"));
    const char *dir = ls_setting("LIFESTREAM_MODEL_DIR");
    return dir && ls_model_is_in(dir) ? g_strdup(LS_MODEL_NAME) : NULL;
}

static LsWordpiece *load_wordpiece(const char *dir, GError **error)
{
    const LsModelFile *file = &ls_model_files[LS_MODEL_VOCABULARY];
    int fd = ls_model_file_open(file, dir, error);
    if (fd < 0)
        return NULL;
    g_autofree char *vocabulary = g_malloc0((size_t)file->size + 1);
    bool whole = ls_model_file_read(fd, 0, vocabulary, (size_t)file->size, error);
    close(fd);
    return whole ? ls_wordpiece_new(g_steal_pointer(&vocabulary)) : NULL;
}

static bool load(LsEmbedder *embedder, const char *dir, GError **error)
{
    embedder->wordpiece = load_wordpiece(dir, error);
    int fd = embedder->wordpiece ? ls_model_file_open(&ls_model_files[LS_MODEL_WEIGHTS], dir, error) : -1;
    embedder->bert = fd < 0 ? NULL : ls_bert_new(fd, error);
    return embedder->bert != NULL;
}

LsEmbedder *ls_embedder_open(GError **error)
{
    g_autofree char *name = ls_embedder_name();
    if (!name) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "%s",
                uses_api() ? "LIFESTREAM_EMBED_URL is set, so LIFESTREAM_EMBED_MODEL must name a model there"
                           : "there is no model; " HOW_TO_GET);
        return NULL;
    }
    g_autoptr(LsEmbedder) embedder = g_new0(LsEmbedder, 1);
    return uses_api() || load(embedder, ls_setting("LIFESTREAM_MODEL_DIR"), error)
               ? g_steal_pointer(&embedder)
               : NULL;
}

void ls_embedder_free(LsEmbedder *embedder)
{
    if (!embedder)
        return;
    ls_wordpiece_free(embedder->wordpiece);
    ls_bert_free(embedder->bert);
    g_free(embedder);
    malloc_trim(0);
}

static bool embed_here(LsEmbedder *embedder, const char *const *texts, guint count, GPtrArray *vectors,
                       GError **error)
{
    g_autofree LsPieces *pieces = g_new(LsPieces, count);
    for (guint i = 0; i < count; i++)
        ls_wordpiece_split(embedder->wordpiece, texts[i], &pieces[i]);
    return ls_bert_embed(embedder->bert, pieces, count, vectors, error);
}

GPtrArray *ls_embedder_embed(LsEmbedder *embedder, const char *const *texts, guint count, LsLane lane,
                             GError **error)
{
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_full(count, (GDestroyNotify)g_bytes_unref);
    bool done = count == 0 || (embedder->bert ? embed_here(embedder, texts, count, vectors, error)
                                              : ls_embed_api_ask(texts, count, lane, vectors, error));
    return done ? g_steal_pointer(&vectors) : NULL;
}

bool ls_embedder_has_vocabulary(const LsEmbedder *embedder)
{
    return embedder->wordpiece != NULL;
}

bool ls_embedder_knows(const LsEmbedder *embedder, const char *word)
{
    return embedder->wordpiece && ls_wordpiece_knows(embedder->wordpiece, word);
}

char *ls_embedder_check(GError **error)
{
    g_autofree char *name = ls_embedder_name();
    if (!name && !uses_api())
        return g_strdup("no model, so search goes by words alone; " HOW_TO_GET);
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(error);
    g_autoptr(GPtrArray) vectors =
        embedder ? ls_embedder_embed(embedder, (const char *[]){ "moss" }, 1, LS_LANE_BULK, error) : NULL;
    if (!vectors)
        return NULL;
    return g_strdup_printf("the model %s gives vectors of %zu numbers", name,
                           g_bytes_get_size(vectors->pdata[0]));
}
