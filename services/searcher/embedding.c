#include "services/searcher/embedding.h"

#include "common/ledger.h"
#include "common/log.h"
#include "subjects/link/meaning.h"

#include <stdatomic.h>

#define BATCH 32
#define FIRST_PAUSE (2 * G_TIME_SPAN_SECOND)
#define LONGEST_PAUSE (5 * G_TIME_SPAN_MINUTE)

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
    atomic_bool is_busy;
    _Atomic gint64 resting_until; /* after a failure */
    GMutex lock;                  /* of the next */
    LsTrouble trouble;

    /* A round goes through the items from the last to the first. What was handed over in it is not again,
     * since its vector is on its way. */
    GHashTable *handed;
    guint32 next;
    gint64 round_ended;
};

static bool embed_batch(LsEmbedding *embedding, LsDb *db, const Batch *batch, GError **error)
{
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, batch->ids, "link", LS_TIME_NONE, error);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify)ls_link_free);
    g_autoptr(GPtrArray) meanings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; histories && i < batch->ids->len; i++) {
        const GPtrArray *history = g_hash_table_lookup(histories, batch->ids->pdata[i]);
        LsLink *link = history ? ls_link_fold(history) : NULL;
        LsMeaning *meaning = link ? ls_link_meaning(link) : NULL;
        g_ptr_array_add(links, link);
        if (meaning) {
            g_ptr_array_add(meanings, meaning);
            g_ptr_array_add(texts, ls_meaning_text(meaning));
        }
    }
    if (texts->len == 0)
        return histories != NULL;
    g_autoptr(GPtrArray) vectors = ls_embedder_embed(batch->embedder, (const char *const *)texts->pdata,
                                                     texts->len, LS_LANE_BULK, error);
    g_autoptr(GPtrArray) events = ls_events_new();
    for (guint i = 0; vectors && i < vectors->len; i++) {
        LsEvent *event =
            ls_meaning_record(meanings->pdata[i], batch->model, vectors->pdata[i], batch->lane, error);
        if (!event)
            return false;
        g_ptr_array_add(events, event);
    }
    return vectors && ls_stream_publish_all(embedding->stream, events, error);
}

static void *run(void *data)
{
    LsEmbedding *embedding = data;
    GTimeSpan pause = FIRST_PAUSE;
    for (LsDb *db = ls_db_new(LS_DB_READ_ONLY);;) {
        g_autofree Batch *batch = g_async_queue_pop(embedding->batches);
        g_autoptr(GError) error = NULL;
        bool done = embed_batch(embedding, db, batch, &error);
        embedding->resting_until = done ? 0 : g_get_monotonic_time() + pause;
        pause = done ? FIRST_PAUSE : MIN(2 * pause, LONGEST_PAUSE);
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
    *embedding =
        (LsEmbedding){ stream, wake, data, g_async_queue_new(), .handed = g_hash_table_new(NULL, NULL) };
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
    if (embedding->next == 0 || embedding->next >= items->all->len)
        embedding->next = items->all->len - 1;
    for (; embedding->next > 0 && ids->len < BATCH; embedding->next--)
        consider(embedding, items, embedding->next, ids);
    /* What has not come back by now was lost, or failed. */
    if (ids->len > 0)
        embedding->round_ended = now;
    else if (now - embedding->round_ended > 2 * FIRST_PAUSE)
        g_hash_table_remove_all(embedding->handed);
}

void ls_embedding_offer(LsEmbedding *embedding, LsIndex *index, LsEmbedder *embedder, GPtrArray *fresh)
{
    if (embedding->is_busy || g_get_monotonic_time() < embedding->resting_until)
        return;
    ls_index_wake(index);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (; fresh->len > 0 && ids->len < BATCH; g_ptr_array_remove_index(fresh, fresh->len - 1))
        consider(embedding, index->items, ls_items_find(index->items, "link", fresh->pdata[fresh->len - 1]),
                 ids);
    LsLane lane = ids->len > 0 ? LS_LANE_LIVE : LS_LANE_BULK;
    if (lane == LS_LANE_BULK)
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
