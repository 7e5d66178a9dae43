#include "services/enricher/builtin/sense.h"

GPtrArray *ls_sense_embed(LsEmbedder *embedder, const GPtrArray *texts, LsLane lane)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *vectors =
        ls_embedder_embed(embedder, (const char *const *)texts->pdata, texts->len, lane, &error);
    if (!vectors)
        g_warning("going by words alone: %s", error->message);
    return vectors;
}
