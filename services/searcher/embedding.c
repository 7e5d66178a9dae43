#include "services/searcher/embedding.h"

#include "common/error.h"
#include "common/json.h"
#include "common/ledger.h"
#include "common/log.h"
#include "common/metrics.h"
#include "common/service.h"
#include "subjects/link/meaning.h"

#include <stdatomic.h>

#define BATCH 32
#define FIRST_PAUSE (2 * G_TIME_SPAN_SECOND)
#define LONGEST_PAUSE (5 * G_TIME_SPAN_MINUTE)
#define ENRICHERS_TURN G_TIME_SPAN_MINUTE
#define ENRICHERS_BULK_TURN (5 * G_TIME_SPAN_SECOND)
#define SHORTEST_ROUND (4 * G_TIME_SPAN_SECOND)
#define PATIENCE (30 * G_TIME_SPAN_SECOND)

typedef struct {
    GPtrArray *ids;
    LsLane lane;
    LsEmbedder *embedder;
    char *model;
} Batch;

struct LsEmbedding {
    LsStream *stream;
    void (*wake)(void *data);
    void *data;
    GAsyncQueue *batches;
    LsDb *db; /* the thread's */
    atomic_bool is_busy;
    gint64 last_success;
    atomic_bool was_rejected;     /* then new links need not wait for the next */
    _Atomic gint64 resting_until; /* after a failure */
    GMutex lock;                  /* of the next */
    LsTrouble trouble;

    /* A round goes through the items from the last to the first. What was handed over in it is not again,
     * since its vector is on its way. */
    GHashTable *handed;
    gint64 handed_since;
    guint32 next;
};

/* Sleeps, for longer each time. False once it is time to give up. */
static bool wait_longer(gint64 start)
{
    GTimeSpan waited = g_get_monotonic_time() - start;
    g_usleep((gulong)CLAMP(waited / 4, 2 * G_TIME_SPAN_MILLISECOND, G_TIME_SPAN_SECOND));
    return waited < PATIENCE;
}

/* Until they are in the ledger, their links would seem to want vectors still. */
static bool store(LsEmbedding *embedding, GPtrArray *events, GError **error)
{
    if (!ls_stream_publish_all(embedding->stream, events, error))
        return false;
    g_autoptr(GPtrArray) last = g_ptr_array_new();
    g_ptr_array_add(last, (char *)((LsEvent *)events->pdata[events->len - 1])->id);
    for (gint64 start = g_get_monotonic_time(); wait_longer(start);) {
        g_autofree LsArrival *arrival = ls_ledger_arrivals(embedding->db, last, error);
        if (!arrival || *arrival != LS_ARRIVAL_UNKNOWN)
            return arrival != NULL;
    }
    return ls_fail(error, LS_ERROR_TRANSIENT, "the vectors do not reach the ledger");
}

static bool embed_meanings(LsEmbedding *embedding, const Batch *batch, LsMeaning *const *meanings,
                           guint count, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(texts, ls_meaning_text(meanings[i]));
    g_autoptr(GPtrArray) vectors =
        ls_embedder_embed(batch->embedder, (const char *const *)texts->pdata, count, LS_LANE_BULK, error);
    if (!vectors)
        return false;
    embedding->last_success = g_get_monotonic_time();
    g_autoptr(GPtrArray) events = ls_events_new();
    for (guint i = 0; i < count; i++) {
        LsEvent *event =
            ls_meaning_record(meanings[i], "searcher", batch->model, vectors->pdata[i], batch->lane, error);
        if (!event)
            return false;
        g_ptr_array_add(events, event);
    }
    return store(embedding, events, error);
}

static bool is_rejection(const GError *error)
{
    return g_error_matches(error, LS_ERROR, LS_ERROR_INVALID);
}

/* An API rejects a whole request for one text, such as one with too many tokens. */
static bool embed_around_rejections(LsEmbedding *embedding, const Batch *batch, const GPtrArray *meanings,
                                    GError **error)
{
    LsMeaning *const *all = (LsMeaning *const *)meanings->pdata;
    g_autoptr(GError) failure = NULL;
    if (!embed_meanings(embedding, batch, all, meanings->len, &failure) && is_rejection(failure) &&
        meanings->len > 1) {
        g_clear_error(&failure);
        for (guint i = 0; i < meanings->len && (!failure || is_rejection(failure)); i++) {
            g_autoptr(GError) own = NULL;
            if (!embed_meanings(embedding, batch, all + i, 1, &own)) {
                g_clear_error(&failure);
                failure = g_steal_pointer(&own);
            }
        }
    }
    if (!failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

/* The enricher needs the vector at once, and so makes it. What it leaves comes up again in a later round.
 * If it is behind with an import, the built-in model works here too, from the other end. The two then make a
 * few vectors twice where they meet, which an API would charge for. */
static bool is_enrichers(const LsLink *link, const LsEmbedder *embedder)
{
    const LsEvent *cause = link->work[LS_WORK_ENRICH].cause;
    bool is_shared = cause && cause->lane == LS_LANE_BULK && ls_embedder_has_vocabulary(embedder);
    return cause &&
           ABS(g_get_real_time() - cause->received_at) < (is_shared ? ENRICHERS_BULK_TURN : ENRICHERS_TURN);
}

static bool enricher_answers(LsEmbedding *embedding)
{
    g_autoptr(json_t) status = ls_service_ask_status(embedding->stream, "enricher");
    return status != NULL;
}

/* The index may be behind the ledger, so a link that has its vector by now is left out. */
static bool embed_batch(LsEmbedding *embedding, const Batch *batch, GError **error)
{
    g_autoptr(GHashTable) histories =
        ls_ledger_histories_of(embedding->db, batch->ids, "link", LS_TIME_NONE, error);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify)ls_link_free);
    g_autoptr(GPtrArray) meanings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) enrichers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; histories && i < batch->ids->len; i++) {
        const GPtrArray *history = g_hash_table_lookup(histories, batch->ids->pdata[i]);
        LsLink *link = history ? ls_link_fold(history) : NULL;
        g_autofree LsMeaning *meaning = link ? ls_link_meaning(link) : NULL;
        bool is_current = false;
        g_autoptr(GBytes) vector = meaning ? ls_meaning_find(meaning, batch->model, &is_current) : NULL;
        g_ptr_array_add(links, link);
        if (meaning && !(vector && is_current))
            g_ptr_array_add(is_enrichers(link, batch->embedder) ? enrichers : meanings,
                            g_steal_pointer(&meaning));
    }
    if (enrichers->len > 0 && !enricher_answers(embedding))
        g_ptr_array_extend_and_steal(meanings, g_steal_pointer(&enrichers));
    if (meanings->len == 0)
        return histories != NULL;
    bool done = embed_around_rejections(embedding, batch, meanings, error);
    ls_measure(LS_METRIC_JOBS, 1, "searcher", done ? "embedded" : "failed");
    return done;
}

static bool embed_in_turn(LsEmbedding *embedding, const Batch *batch, GError **error)
{
    gint64 start = g_get_monotonic_time();
    do {
        g_autoptr(PGresult) turn =
            ls_db_run(embedding->db, "services/searcher/sql/take-turn", LS_NO_PARAMS, error);
        if (!turn)
            return false;
        if (ls_db_bool(turn, 0, 0)) {
            bool done = embed_batch(embedding, batch, error);
            PQclear(ls_db_run(embedding->db, "services/searcher/sql/end-turn", LS_NO_PARAMS, NULL));
            return done;
        }
    } while (wait_longer(start));
    return true; /* the other searcher is at work, and what it leaves comes up again in a later round */
}

static void *run(void *data)
{
    LsEmbedding *embedding = data;
    for (GTimeSpan pause = FIRST_PAUSE;;) {
        g_autofree Batch *batch = g_async_queue_pop(embedding->batches);
        g_autoptr(GError) error = NULL;
        gint64 start = g_get_monotonic_time();
        bool done = embed_in_turn(embedding, batch, &error);
        bool has_progressed = done || (is_rejection(error) && embedding->last_success >= start);
        embedding->was_rejected = is_rejection(error);
        embedding->resting_until = has_progressed ? 0 : g_get_monotonic_time() + pause;
        pause = has_progressed ? FIRST_PAUSE : MIN(2 * pause, LONGEST_PAUSE);
        g_mutex_lock(&embedding->lock);
        ls_trouble_report(&embedding->trouble, "embedding", error);
        g_mutex_unlock(&embedding->lock);
        g_ptr_array_unref(batch->ids);
        g_free(batch->model);
        embedding->is_busy = false;
        embedding->wake(embedding->data);
    }
    return NULL;
}

LsEmbedding *ls_embedding_start(LsStream *stream, void (*wake)(void *data), void *data)
{
    LsEmbedding *embedding = g_new(LsEmbedding, 1);
    *embedding = (LsEmbedding){ stream,
                                wake,
                                data,
                                g_async_queue_new(),
                                ls_db_new(LS_DB_READ_ONLY),
                                .handed = g_hash_table_new(NULL, NULL) };
    g_mutex_init(&embedding->lock);
    g_thread_unref(g_thread_new("embedding", run, embedding));
    return embedding;
}

/* A link that has changed since it was handed over counts as another. */
static void consider(LsEmbedding *embedding, const LsItems *items, guint32 number, GPtrArray *ids)
{
    const LsItem *item = ls_item(items, number);
    void *seen = GSIZE_TO_POINTER((gsize)item->seen);
    if (item->vector != LS_VECTOR_WANTED ||
        g_hash_table_lookup(embedding->handed, GUINT_TO_POINTER(number)) == seen)
        return;
    g_hash_table_insert(embedding->handed, GUINT_TO_POINTER(number), seen);
    g_ptr_array_add(ids, g_strdup(item->id));
}

static void continue_round(LsEmbedding *embedding, const LsItems *items, GPtrArray *ids)
{
    gint64 now = g_get_monotonic_time();
    /* What has not come back by now was lost, failed, or was left to an enricher that is behind. */
    if (embedding->next == 0 && now - embedding->handed_since > SHORTEST_ROUND) {
        g_hash_table_remove_all(embedding->handed);
        embedding->handed_since = now;
    }
    if (embedding->next == 0 || embedding->next >= items->all->len)
        embedding->next = items->all->len - 1;
    for (; embedding->next > 0 && ids->len < BATCH; embedding->next--)
        consider(embedding, items, embedding->next, ids);
}

void ls_embedding_offer(LsEmbedding *embedding, LsIndex *index, LsEmbedder *embedder, GPtrArray *fresh)
{
    if (embedding->is_busy)
        return;
    bool is_resting = g_get_monotonic_time() < embedding->resting_until;
    if (is_resting && !(embedding->was_rejected && fresh->len > 0))
        return;
    ls_index_wake(index);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (; fresh->len > 0 && ids->len < BATCH; g_ptr_array_remove_index(fresh, fresh->len - 1))
        consider(embedding, index->items, ls_items_find(index->items, "link", fresh->pdata[fresh->len - 1]),
                 ids);
    LsLane lane = ids->len > 0 ? LS_LANE_LIVE : LS_LANE_BULK;
    if (lane == LS_LANE_BULK && !is_resting)
        continue_round(embedding, index->items, ids);
    if (ids->len == 0)
        return;
    embedding->is_busy = true;
    const Batch batch = { g_steal_pointer(&ids), lane, embedder, g_strdup(index->model) };
    g_async_queue_push(embedding->batches, g_memdup2(&batch, sizeof batch));
}

bool ls_embedding_is_busy(LsEmbedding *embedding)
{
    return embedding->is_busy;
}

char *ls_embedding_obstacle(LsEmbedding *embedding)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&embedding->lock);
    return embedding->trouble.reason ? g_utf8_make_valid(embedding->trouble.reason, -1) : NULL;
}
