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

static GThreadPool *db_pool;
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

static void run_with_db(void *request, void *unused)
{
    LsDb *db = g_async_queue_try_pop(idle_connections);
    if (!db)
        db = ls_db_new(LS_DB_QUERY);
    ((LsRequest *)request)->db = db;
    run(request);
    g_async_queue_push_front(idle_connections, db);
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
    long_pool = g_thread_pool_new(run_with_db, NULL, LONG_THREADS, FALSE, NULL);
    public_pool = g_thread_pool_new(run_with_db, NULL, PUBLIC_THREADS, FALSE, NULL);
    parsing_pool = g_thread_pool_new(run_without_db, NULL, PARSING_THREADS, FALSE, NULL);
    g_timeout_add_seconds(IDLE_CONNECTION_SECONDS, close_spare_connections, NULL);
}

static void enqueue(GThreadPool *pool, LsRequest *request)
{
    if (g_thread_pool_unprocessed(pool) < MAX_WAITING_FOR_DB)
        g_thread_pool_push(pool, request, NULL);
    else
        ls_reply(
            request, MHD_HTTP_SERVICE_UNAVAILABLE,
            request->problem(MHD_HTTP_SERVICE_UNAVAILABLE, "too many requests are waiting for the database"));
}

void ls_request_continue(LsRequest *request, LsHandler handler)
{
    request->next = handler;
    enqueue(db_pool, request);
}

void ls_workers_dispatch(LsRequest *request)
{
    LsRuns runs = request->route->runs;
    request->next = request->route->handle;
    if (runs != LS_RUNS_QUICKLY)
        enqueue(runs == LS_RUNS_WITH_DB ? db_pool : runs == LS_RUNS_LONG ? long_pool : public_pool, request);
    else if (request->body->len > QUICK_BODY_BYTES)
        g_thread_pool_push(parsing_pool, request, NULL);
    else
        run(request);
}
