#include "services/enricher/worker.h"

#include "common/loop.h"

typedef struct {
    LsLane lane;
    guint64 number;
    void (*work)(void *data);
    void (*done)(void *data);
    void *data;
} Errand;

static struct {
    LsService *service;
    void (*tidy)(void);
    GAsyncQueue *errands;
    guint64 count;
    LsDb *db;
} worker;

/* The hold keeps the process from ending under a model that is at work. */
static void *run(void *unused)
{
    for (;;) {
        Errand *errand = g_async_queue_timeout_pop(worker.errands, G_TIME_SPAN_SECOND);
        ls_service_hold(worker.service);
        bool is_stopping = ls_service_stopping(worker.service);
        if (is_stopping && errand) {
            g_async_queue_push_front(worker.errands, errand);
        } else if (errand) {
            errand->work(errand->data);
            ls_loop_later(0, errand->done, errand->data);
            g_free(errand);
        }
        ls_service_release(worker.service);
        if (is_stopping)
            return NULL;
        if (!errand)
            worker.tidy();
    }
}

void ls_worker_start(LsService *service, void (*tidy)(void))
{
    worker.service = service;
    worker.tidy = tidy;
    worker.errands = g_async_queue_new();
    worker.db = ls_db_new(LS_DB_READ_ONLY);
    g_thread_unref(g_thread_new("study", run, NULL));
}

static int in_turn(const void *left, const void *right, void *unused)
{
    const Errand *one = left;
    const Errand *other = right;
    if (one->lane != other->lane)
        return one->lane == LS_LANE_LIVE ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

void ls_worker_run(LsLane lane, void (*work)(void *data), void (*done)(void *data), void *data)
{
    const Errand errand = { lane, worker.count++, work, done, data };
    g_async_queue_push_sorted(worker.errands, g_memdup2(&errand, sizeof errand), in_turn, NULL);
}

LsDb *ls_worker_db(void)
{
    return worker.db;
}
