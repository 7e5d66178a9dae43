#include "services/enricher/embedding.h"

#include "common/log.h"
#include "meaning/files.h"
#include "meaning/vector.h"
#include "subjects/link/meaning.h"

#include <math.h>

#define REST_AFTER G_TIME_SPAN_MINUTE

/* After a failure the model is left alone for so many times as long as that took, lest every page wait for
 * it. */
#define PAUSE_FACTOR 10

static const char *const unrelated_texts[] = {
    "How to prune apple trees. Cut out dead and crossing branches in late winter, before the buds swell.",
    "Understanding database indexes. A B-tree keeps keys in order, so that a query need not read every row.",
    "Central bank holds rates. Inflation has eased, but wages are still rising faster than prices.",
    "A weekend in Lisbon. Where to stay, which trams to take and when the museums are quiet.",
    "Late goal settles the derby. The visitors had led since half time, and lost their keeper to a red card.",
    "The string quartets of Haydn. Four equal voices trade short themes in a witty conversation.",
};

static struct {
    LsStream *stream;
    char *model;
    LsEmbedder *embedder;
    gint64 last_used;
    gint64 paused_until;
    float unrelated; /* NAN until it is known */
    LsTrouble trouble;
} state = { .unrelated = NAN };

void ls_embedding_start(LsStream *stream)
{
    state.stream = stream;
}

const char *ls_embedding_model(void)
{
    g_autofree char *model = ls_embedder_name();
    if (g_strcmp0(model, state.model) != 0) {
        g_clear_pointer(&state.embedder, ls_embedder_free);
        g_free(state.model);
        state.model = g_steal_pointer(&model);
    }
    return state.model;
}

static void note_outcome(gint64 started, const GError *error)
{
    gint64 now = g_get_monotonic_time();
    state.paused_until = error ? now + PAUSE_FACTOR * (now - started) : 0;
    ls_trouble_report(&state.trouble, "embedding, so pages are tagged by their words", error);
}

LsEmbedder *ls_embedding_embedder(void)
{
    state.last_used = g_get_monotonic_time();
    if (!state.model || state.last_used < state.paused_until)
        return NULL;
    g_autoptr(GError) error = NULL;
    if (!state.embedder && !(state.embedder = ls_embedder_open(&error)))
        note_outcome(state.last_used, error);
    return state.embedder;
}

static GPtrArray *embed(const char *const *texts, guint count)
{
    LsEmbedder *embedder = ls_embedding_embedder();
    if (!embedder)
        return NULL;
    g_autoptr(GError) error = NULL;
    GPtrArray *vectors = ls_embedder_embed(embedder, texts, count, LS_LANE_LIVE, &error);
    note_outcome(state.last_used, error);
    return vectors;
}

static GBytes *embed_one(const char *text)
{
    g_autoptr(GPtrArray) vectors = embed(&text, 1);
    return vectors ? g_bytes_ref(vectors->pdata[0]) : NULL;
}

/* If it is lost, the searcher makes it again. */
static void forget_event(const GError *error, void *event)
{
    ls_event_unref(event);
}

GBytes *ls_embedding_logged(const LsLink *link)
{
    g_autofree LsMeaning *meaning = state.model ? ls_link_meaning(link) : NULL;
    bool is_current;
    return meaning ? ls_meaning_find(meaning, state.model, &is_current) : NULL;
}

GBytes *ls_embedding_of_link(const LsLink *link, LsLane lane)
{
    g_autofree LsMeaning *meaning = state.model ? ls_link_meaning(link) : NULL;
    bool is_current = false;
    g_autoptr(GBytes) logged = meaning ? ls_meaning_find(meaning, state.model, &is_current) : NULL;
    if (!meaning || is_current)
        return g_steal_pointer(&logged);
    g_autofree char *text = ls_meaning_text(meaning);
    GBytes *vector = embed_one(text);
    LsEvent *event = vector ? ls_meaning_record(meaning, "enricher", state.model, vector, lane, NULL) : NULL;
    if (event)
        ls_stream_publish(state.stream, event, forget_event, event);
    return vector;
}

static bool is_built_in(void)
{
    return g_strcmp0(state.model, LS_MODEL_NAME) == 0;
}

GBytes *ls_embedding_of_name(const char *name, void *unused)
{
    LsEmbedder *embedder = ls_embedding_embedder();
    g_autofree char *words = g_strdelimit(g_strdup(name), "-_", ' ');
    return embedder && ls_embedder_has_vocabulary(embedder) ? embed_one(words) : NULL;
}

bool ls_embedding_calibrate(float *unrelated)
{
    const guint count = G_N_ELEMENTS(unrelated_texts);
    g_autoptr(GPtrArray) vectors =
        !is_built_in() && isnan(state.unrelated) ? embed(unrelated_texts, count) : NULL;
    if (vectors) {
        float sum = 0;
        for (guint i = 0; i < count; i++)
            for (guint j = 0; j < i; j++)
                sum += ls_vector_cosine(vectors->pdata[i], vectors->pdata[j]);
        state.unrelated = fminf(2 * sum / (float)(count * (count - 1)), 0.95F);
    }
    *unrelated = state.unrelated;
    return is_built_in() || !isnan(state.unrelated);
}

void ls_embedding_rest(void)
{
    if (g_get_monotonic_time() - state.last_used > REST_AFTER)
        g_clear_pointer(&state.embedder, ls_embedder_free);
}
