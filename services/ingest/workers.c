#include "services/ingest/workers.h"

#include "common/error.h"

#define DB_THREADS 8
#define LONG_THREADS 4
#define PUBLIC_THREADS 2
#define PARSING_THREADS 2
/* Reading a longer body would hold up the other connections. */
#define QUICK_BODY_BYTES ((size_t)32 * 1024)
#define MAX_WAITING_FOR_DB 512
#define IDLE_CONNECTION_SECONDS 30

typedef struct {
    LsRequest *request;
    gint64 since;
    guint limit; /* in seconds, on waiting for a thread and then on each statement */
} Turn;

typedef struct {
    LsGathering *gathering;
    LsServe serve;
    guint limit;
} Serving;

typedef struct {
    const LsProbe *probe;
    LsProbeReply reply;
} Probing;

static GThreadPool *db_pool;
static GThreadPool *continuing_pool; /* so that a save does not wait behind reads for its answer */
static GThreadPool *gathering_pool;
static GThreadPool *long_pool;
static GThreadPool *public_pool;
static GThreadPool *parsing_pool;
static GAsyncQueue *idle_connections; /* the last used first, so that the others can be closed */

static void run(LsRequest *request)
{
    g_autoptr(GError) error = NULL;
    if (!request->next(request, &error))
        ls_reply_error(request, error);
}

static LsDb *borrow_connection(guint limit)
{
    LsDb *db = g_async_queue_try_pop(idle_connections);
    if (!db)
        db = ls_db_new(LS_DB_QUERY);
    ls_db_set_limit(db, limit);
    return db;
}

static void refuse(LsRequest *request, const char *cause)
{
    ls_reply(request, MHD_HTTP_SERVICE_UNAVAILABLE,
             ls_response_refusal(request, MHD_HTTP_SERVICE_UNAVAILABLE, cause));
}

static void run_with_db(void *data, void *unused)
{
    g_autofree Turn *turn = data;
    /* Otherwise the last in a long line would wait for all the others to time out. */
    if (turn->limit != LS_DB_NO_LIMIT &&
        g_get_monotonic_time() - turn->since > turn->limit * G_TIME_SPAN_SECOND) {
        refuse(turn->request, "the database does not answer the requests before this one in time");
        return;
    }
    LsDb *db = borrow_connection(turn->limit);
    turn->request->db = db;
    run(turn->request);
    g_async_queue_push_front(idle_connections, db);
}

/* NULL if there are none, which ends the serving. */
static GArray *take_askers(LsGathering *gathering)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gathering->lock);
    gathering->serving = gathering->askers != NULL;
    return g_steal_pointer(&gathering->askers);
}

static void run_gathering(void *data, void *unused)
{
    g_autofree Serving *serving = data;
    for (GArray *askers; (askers = take_askers(serving->gathering)); g_array_unref(askers)) {
        LsDb *db = borrow_connection(serving->limit);
        serving->serve(&g_array_index(askers, LsAsker, 0), askers->len, db);
        g_async_queue_push_front(idle_connections, db);
    }
}

static void run_without_db(void *request, void *unused)
{
    run(request);
}

/* Each connection is a process of PostgreSQL's, and a quiet server needs only one. */
static gboolean close_spare_connections(void *unused)
{
    LsDb *warmest = g_async_queue_try_pop(idle_connections);
    for (LsDb *spare; (spare = g_async_queue_try_pop(idle_connections));)
        ls_db_free(spare);
    if (warmest)
        g_async_queue_push_front(idle_connections, warmest);
    return G_SOURCE_CONTINUE;
}

void ls_workers_start(void)
{
    idle_connections = g_async_queue_new();
    db_pool = g_thread_pool_new(run_with_db, NULL, DB_THREADS, FALSE, NULL);
    continuing_pool = g_thread_pool_new(run_with_db, NULL, DB_THREADS, FALSE, NULL);
    gathering_pool = g_thread_pool_new(run_gathering, NULL, -1, FALSE, NULL);
    long_pool = g_thread_pool_new(run_with_db, NULL, LONG_THREADS, FALSE, NULL);
    public_pool = g_thread_pool_new(run_with_db, NULL, PUBLIC_THREADS, FALSE, NULL);
    parsing_pool = g_thread_pool_new(run_without_db, NULL, PARSING_THREADS, FALSE, NULL);
    g_timeout_add_seconds(IDLE_CONNECTION_SECONDS, close_spare_connections, NULL);
}

static void enqueue(GThreadPool *pool, LsRequest *request)
{
    Turn turn = { request, g_get_monotonic_time(), pool == long_pool ? LS_DB_NO_LIMIT : ls_db_read_limit() };
    if (g_thread_pool_unprocessed(pool) < MAX_WAITING_FOR_DB)
        g_thread_pool_push(pool, g_memdup2(&turn, sizeof turn), NULL);
    else
        refuse(request, "too many requests are waiting for the database");
}

void ls_request_continue(LsRequest *request, LsHandler handler)
{
    request->next = handler;
    enqueue(continuing_pool, request);
}

void ls_workers_dispatch(LsRequest *request)
{
    LsRuns runs = request->route->runs;
    if (runs == LS_RUNS_FOR_ANYONE && request->caller.may_read)
        runs = LS_RUNS_WITH_DB;
    request->next = request->route->handle;
    if (runs != LS_RUNS_QUICKLY)
        enqueue(runs == LS_RUNS_WITH_DB ? db_pool : runs == LS_RUNS_LONG ? long_pool : public_pool, request);
    else if (request->body->len > QUICK_BODY_BYTES)
        g_thread_pool_push(parsing_pool, request, NULL);
    else
        run(request);
}

static bool join(Serving serving, LsAsker asker)
{
    LsGathering *gathering = serving.gathering;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gathering->lock);
    if (!gathering->askers)
        gathering->askers = g_array_new(FALSE, FALSE, sizeof asker);
    g_array_append_val(gathering->askers, asker);
    if (!gathering->serving)
        g_thread_pool_push(gathering_pool, g_memdup2(&serving, sizeof serving), NULL);
    gathering->serving = true;
    return true;
}

bool ls_gathering_join(LsGathering *gathering, LsServe serve, LsRequest *request, void *data)
{
    return join((Serving){ gathering, serve, ls_db_read_limit() }, (LsAsker){ request, data });
}

static void serve_probe(const LsAsker *askers, guint count, LsDb *db)
{
    g_autoptr(json_t) found = ((const Probing *)askers->data)->probe->look(askers->request->service, db);
    for (guint i = 0; i < count; i++) {
        g_autofree Probing *probing = askers[i].data;
        probing->reply(askers[i].request, found);
    }
}

bool ls_probe_ask(LsProbe *probe, LsRequest *request, LsProbeReply reply)
{
    Probing probing = { probe, reply };
    return join((Serving){ &probe->gathering, serve_probe, LS_DB_PROBE_LIMIT },
                (LsAsker){ request, g_memdup2(&probing, sizeof probing) });
}

static json_t *look_at_database(LsService *service, LsDb *db)
{
    return json_boolean(ls_db_do(db, "common/sql/schema-version", LS_NO_PARAMS, NULL));
}

bool ls_probe_database(LsRequest *request, LsProbeReply reply)
{
    static LsProbe probe = { .look = look_at_database };
    return ls_probe_ask(&probe, request, reply);
}
