#include "services/searcher/server.h"

#include "common/error.h"
#include "common/log.h"
#include "common/metrics.h"
#include "query/search/searcher.h"
#include "services/searcher/answers.h"
#include "services/searcher/embedding.h"
#include "services/searcher/upkeep.h"

#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

#define LOOK_MS 1000
#define RETRY_MS 100
/* While writes pour in, gathering them makes indexing much cheaper. A search does not wait for this. */
#define GATHER_MS 100

#define PING_INTERVAL (25 * G_TIME_SPAN_MILLISECOND)
#define PING_LIMIT (500 * G_TIME_SPAN_MILLISECOND)

/* Memory is given back after this long. */
#define REST_AFTER_INDEXING (10 * G_TIME_SPAN_SECOND)
#define REST_AFTER_SEARCHING G_TIME_SPAN_MINUTE

typedef struct {
    LsCall *call;
    const json_t *request;
    gint64 deadline;
    gint64 position; /* the ledger's last when it was taken up; -1 before that */
} Question;

static struct {
    LsStream *stream;
    atomic_bool has_caught_up;
    atomic_bool is_serving;
    int wakeup;
    GAsyncQueue *arrived;
    GQueue waiting;
    LsUpkeep upkeep;
    LsEmbedder *embedder; /* in memory only while it is used */
    LsEmbedding *embedding;
    gint64 rests_at; /* 0 while it rests */
    LsTrouble trouble;
    LsTrouble model_trouble;
    GMutex lock; /* of the next */
    json_t *report;
} server;

static void wake(void *unused)
{
    eventfd_write(server.wakeup, 1);
}

static void on_call(LsCall *call, const json_t *request, void *unused)
{
    if (!request) { /* another searcher asks whether there is one */
        ls_call_answer(call, json_object());
        return;
    }
    Question question = { call, request, g_get_monotonic_time() + LS_SEARCH_PATIENCE, -1 };
    g_async_queue_push(server.arrived, g_memdup2(&question, sizeof question));
    wake(NULL);
}

static void stay_awake(GTimeSpan time)
{
    server.rests_at = MAX(server.rests_at, g_get_monotonic_time() + time);
}

/* NULL unless the index has the vectors of the model that is configured. */
static LsEmbedder *embedder(void)
{
    const LsUpkeep *upkeep = &server.upkeep;
    if (!upkeep->model || g_strcmp0(upkeep->model, upkeep->index->model) != 0)
        return NULL;
    if (!server.embedder) {
        g_autoptr(GError) error = NULL;
        server.embedder = ls_embedder_open(&error);
        ls_trouble_report(&server.model_trouble, "loading the embedding model", error);
    }
    return server.embedder;
}

static void notice_model(void)
{
    g_autofree char *model = ls_embedder_name();
    if (g_strcmp0(model, server.upkeep.model) == 0 || ls_embedding_is_busy(server.embedding))
        return;
    g_clear_pointer(&server.embedder, ls_embedder_free);
    g_free(server.upkeep.model);
    server.upkeep.model = g_steal_pointer(&model);
}

/* NULL if the index failed meanwhile. */
static json_t *answer(const json_t *request, GError **error)
{
    LsIndex *index = server.upkeep.index;
    g_autoptr(LsTerm) term = ls_term_from_json(json_object_get(request, "term"));
    g_autoptr(json_t) found =
        json_object_get(request, "texts")    ? ls_answer_nearness(index, embedder(), request)
        : ls_json_flag(request, "forgiving") ? ls_answer_forgiving(index, embedder(), term, request)
                                             : ls_answer_exact(index, term, request);
    stay_awake(REST_AFTER_SEARCHING);
    return ls_upkeep_check(&server.upkeep, error) ? g_steal_pointer(&found) : NULL;
}

static json_t *refuse(const Question *question, const GError *failure)
{
    const LsIndex *index = server.upkeep.index;
    g_autoptr(GError) error = NULL;
    if (failure || !index || question->position <= 0)
        ls_fail(&error, LS_ERROR_TRANSIENT, "the searcher cannot answer: %s",
                failure ? failure->message : "it is starting");
    else
        ls_fail(&error, LS_ERROR_TRANSIENT, "the search index is catching up, and has %d%% of the log",
                (int)(100 * index->position / question->position));
    return ls_stream_refusal(error);
}

static void answer_waiting(GError **error)
{
    for (guint left = server.waiting.length; left > 0; left--) {
        Question *question = g_queue_pop_head(&server.waiting);
        if (!*error && question->position < 0)
            question->position = server.upkeep.ledger.end;
        bool is_ready =
            !*error && server.upkeep.index->position >= MIN(question->position, server.upkeep.ledger.end);
        json_t *reply = is_ready ? answer(question->request, error) : NULL;
        if (!reply && g_get_monotonic_time() < question->deadline) {
            g_queue_push_tail(&server.waiting, question);
            continue;
        }
        ls_call_answer(question->call, reply ? reply : refuse(question, *error));
        g_free(question);
    }
}

/* Until the ledger is whole, a link's vector may be on its way back from the stream. */
static void embed(void)
{
    LsUpkeep *upkeep = &server.upkeep;
    if (upkeep->index->unembedded == 0)
        g_ptr_array_set_size(upkeep->fresh, 0);
    else if (upkeep->ledger.is_whole && embedder())
        ls_embedding_offer(server.embedding, upkeep->index, server.embedder, upkeep->fresh);
    if (ls_embedding_is_busy(server.embedding))
        stay_awake(REST_AFTER_INDEXING);
}

static void rest(void)
{
    if (server.rests_at == 0 || g_get_monotonic_time() < server.rests_at ||
        ls_embedding_is_busy(server.embedding))
        return;
    ls_index_rest(server.upkeep.index);
    g_clear_pointer(&server.embedder, ls_embedder_free);
    server.rests_at = 0;
}

static void publish_report(void)
{
    const LsUpkeep *upkeep = &server.upkeep;
    const char *renewing = ls_upkeep_reason_to_renew(upkeep);
    const LsIndex *newest = renewing ? upkeep->successor : upkeep->index;
    gint64 lag = upkeep->ledger.end - (upkeep->index ? upkeep->index->position : 0);
    ls_measure(LS_METRIC_LAG, (double)MAX(lag, 0), "searcher", NULL);
    g_autofree char *embedding = ls_embedding_obstacle(server.embedding);
    const char *obstacle = server.trouble.reason ? server.trouble.reason : server.model_trouble.reason;
    g_autofree char *waiting = obstacle ? g_utf8_make_valid(obstacle, -1) : g_steal_pointer(&embedding);
    json_t *report =
        json_pack("{s:I, s:I, s:s?, s:s?, s:s?}", /* clang-format off */
        "position", (json_int_t)(newest ? newest->position : 0),
        "unembedded", (json_int_t)(upkeep->index && upkeep->model ? upkeep->index->unembedded : 0),
        "model", upkeep->model,
        "renewing", renewing,
        "waiting", waiting); /* clang-format on */
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server.lock);
    json_decref(server.report);
    server.report = report;
}

/* Returns how many milliseconds it has nothing to do for, unless it is woken. */
static int take_turn(void)
{
    LsUpkeep *upkeep = &server.upkeep;
    for (Question *question; (question = g_async_queue_try_pop(server.arrived));)
        g_queue_push_tail(&server.waiting, question);
    notice_model();
    g_autoptr(GError) error = NULL;
    gint64 before = upkeep->index ? upkeep->index->position : 0;
    if (ls_upkeep_follow(upkeep, &error) && upkeep->index->position != before && upkeep->index->items)
        stay_awake(REST_AFTER_INDEXING);
    if (!error && upkeep->index->position >= upkeep->ledger.end)
        server.has_caught_up = true;
    answer_waiting(&error);
    if (!error && upkeep->index->position >= upkeep->ledger.end && ls_upkeep_renew(upkeep, &error)) {
        embed();
        rest();
    }
    /* PostgreSQL is often a little later to start. */
    if (!error || upkeep->index || !upkeep->folder || upkeep->ledger.end > 0)
        ls_trouble_report(&server.trouble, "keeping the search index", error);
    publish_report();
    if (error)
        return server.waiting.length > 0 || !upkeep->index ? RETRY_MS : LOOK_MS;
    return upkeep->index->position < upkeep->ledger.end || upkeep->successor || server.waiting.length > 0
               ? 0
               : LOOK_MS;
}

static void note_commit(const char *notice, void *committed)
{
    *(bool *)committed = true;
}

static void wait_for_news(int limit_ms)
{
    bool committed = false;
    int socket = ls_db_listen(server.upkeep.db, LS_COMMIT_CHANNEL, note_commit, &committed);
    struct pollfd sources[] = { { server.wakeup, POLLIN, 0 }, { socket, POLLIN, 0 } };
    if (limit_ms > 0 &&
        (committed || (poll(sources, G_N_ELEMENTS(sources), limit_ms) > 0 && !sources[0].revents)))
        poll(sources, 1, GATHER_MS);
    eventfd_t wakeups;
    eventfd_read(server.wakeup, &wakeups);
}

static void *run(void *unused)
{
    for (;;)
        wait_for_news(take_turn());
    return NULL;
}

static bool is_alone(void)
{
    if (!ls_stream_is_ready(server.stream))
        return false;
    g_autoptr(json_t) reply = ls_stream_request(server.stream, LS_SEARCH_SUBJECT, NULL, PING_LIMIT, NULL);
    return !reply;
}

/* NATS hands a search to any searcher that listens, so a new one listens only once it has its index, or if
 * there is no other. */
static void *begin_serving(void *unused)
{
    while (!server.has_caught_up && !is_alone())
        g_usleep(PING_INTERVAL);
    ls_stream_serve_later(server.stream, LS_SEARCH_SUBJECT, on_call, NULL);
    server.is_serving = true;
    return NULL;
}

bool ls_searcher_is_ready(void)
{
    return server.is_serving && ls_stream_is_set_up(server.stream);
}

void ls_searcher_start(LsService *service)
{
    server.stream = ls_service_stream(service);
    server.wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    server.arrived = g_async_queue_new();
    server.upkeep = (LsUpkeep){ ls_db_new(LS_DB_READ_ONLY), .fresh = g_ptr_array_new_with_free_func(g_free) };
    server.embedding = ls_embedding_start(server.stream, wake, NULL);
    server.upkeep.swept_at = g_get_monotonic_time();
    g_thread_unref(g_thread_new("joining", begin_serving, NULL));
    g_thread_unref(g_thread_new("index", run, NULL));
}

void ls_searcher_report(json_t *status)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server.lock);
    json_object_update_new(status, json_deep_copy(server.report));
}
