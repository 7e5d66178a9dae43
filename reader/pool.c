/* Each lane has its own lines and its own share of children, so a live document waits only for other live
 * ones. Idle children serve either lane.
 *
 * Nothing tells a slow document from an ordinary one but reading it. So each begins in a quick place, and is
 * overdue there after a moment. It then moves to a slow place if one is free. If none is, it goes on until a
 * new document needs its place, and is then stopped, to start again in a slow one. */
#include "reader/pool.h"

#include "common/config.h"
#include "common/error.h"
#include "common/loop.h"
#include "reader/child.h"

#include <unistd.h>

enum {
    QUICK_PLACES = 4,
    SLOW_PLACES = 2,
    QUICK_MS = 1000,
    IDLE_SECONDS = 10,
    LARGE_DOCUMENT = 4 << 20, /* after one, the child ends, which gives its memory back */
};

typedef enum {
    QUICK,
    SLOW,
    PACES,
} Pace;

typedef struct {
    LsPool *pool;
    GBytes *description;
    const char *bytes;
    size_t length;
    LsLane lane;
    Pace pace;
    bool crashed_once;
    LsPoolDone done;
    void *data;
} Order;

typedef struct {
    LsPool *pool;
    LsChild *child;
    Order *order; /* NULL while idle */
    guint timer;  /* ends the order, or the idleness */
    guint overdue_timer;
} Worker;

typedef struct {
    GQueue waiting[PACES];
    guint busy[PACES];
    GQueue overdue; /* workers in quick places, the longest there first */
    bool newest_next;
} Lane;

struct LsPool {
    const char *program;
    const char *thing;
    size_t max_answer;
    Lane lanes[LS_LANES];
    GQueue idle; /* the most recently used first, so that the others time out */
    bool dispatch_due;
};

static void dispatch(void *data);

static void dispatch_soon(LsPool *pool)
{
    if (!pool->dispatch_due)
        ls_loop_later(0, dispatch, pool);
    pool->dispatch_due = true;
}

static void complete(Order *order, GBytes *answer, const GError *error)
{
    order->done(answer, error, order->data);
    g_bytes_unref(order->description);
    g_free(order);
}

/* Takes @error. */
static void fail(Order *order, GError *error)
{
    complete(order, NULL, error);
    g_error_free(error);
}

/* NULL if the worker was idle. */
static Order *take_order(Worker *worker)
{
    LsPool *pool = worker->pool;
    g_clear_handle_id(&worker->timer, g_source_remove);
    g_clear_handle_id(&worker->overdue_timer, g_source_remove);
    if (worker->order) {
        Lane *lane = &pool->lanes[worker->order->lane];
        lane->busy[worker->order->pace]--;
        g_queue_remove(&lane->overdue, worker);
    } else {
        g_queue_remove(&pool->idle, worker);
    }
    dispatch_soon(pool);
    return g_steal_pointer(&worker->order);
}

static void retire(Worker *worker)
{
    ls_child_free(worker->child);
    g_free(worker);
}

static gboolean on_timeout(void *data)
{
    Worker *worker = data;
    Order *order = take_order(worker);
    retire(worker);
    if (order)
        fail(order, g_error_new(LS_ERROR, LS_ERROR_INVALID, "reading the %s took more than %u s",
                                order->pool->thing, ls_setting_number("LIFESTREAM_FETCH_TIMEOUT")));
    return G_SOURCE_REMOVE;
}

static void keep_idle(Worker *worker)
{
    g_queue_push_head(&worker->pool->idle, worker);
    worker->timer = g_timeout_add_seconds(IDLE_SECONDS, on_timeout, worker);
}

/* The first death may be the work of an earlier document, or of someone's `kill`. */
static void handle_death(Order *order, bool greeted)
{
    LsPool *pool = order->pool;
    if (!order->crashed_once) {
        order->crashed_once = true;
        g_queue_push_head(&pool->lanes[order->lane].waiting[order->pace], order);
    } else if (greeted) {
        fail(order, g_error_new(LS_ERROR, LS_ERROR_INVALID,
                                "the %s crashed the reader, or needed too much memory", pool->thing));
    } else {
        fail(order,
             g_error_new(LS_ERROR, LS_ERROR_TRANSIENT, "%s ended as soon as it had started", pool->program));
    }
}

static void on_heard(GBytes *answer, void *data)
{
    Worker *worker = data;
    bool greeted = ls_child_has_greeted(worker->child);
    Order *order = take_order(worker);
    if (answer && order && order->length < LARGE_DOCUMENT)
        keep_idle(worker);
    else
        retire(worker);
    if (order && answer)
        complete(order, answer, NULL);
    else if (order)
        handle_death(order, greeted);
}

static Worker *hire(LsPool *pool, bool fresh, GError **error)
{
    if (!fresh && pool->idle.length > 0)
        return g_queue_pop_head(&pool->idle);
    g_autofree Worker *worker = g_new0(Worker, 1);
    worker->pool = pool;
    worker->child = ls_child_start(pool->program, pool->max_answer, on_heard, worker, error);
    return worker->child ? g_steal_pointer(&worker) : NULL;
}

static gboolean on_overdue(void *data)
{
    Worker *worker = data;
    worker->overdue_timer = 0;
    g_queue_push_tail(&worker->pool->lanes[worker->order->lane].overdue, worker);
    dispatch_soon(worker->pool);
    return G_SOURCE_REMOVE;
}

static void begin(Order *order)
{
    LsPool *pool = order->pool;
    GError *error = NULL;
    Worker *worker = hire(pool, order->crashed_once, &error);
    if (!worker) {
        error->code = LS_ERROR_TRANSIENT;
        fail(order, error);
        return;
    }
    pool->lanes[order->lane].busy[order->pace]++;
    worker->order = order;
    g_clear_handle_id(&worker->timer, g_source_remove);
    worker->timer = g_timeout_add(ls_setting_number("LIFESTREAM_FETCH_TIMEOUT") * 1000, on_timeout, worker);
    if (order->pace == QUICK)
        worker->overdue_timer = g_timeout_add(QUICK_MS, on_overdue, worker);
    ls_child_send(worker->child, order->description, order->bytes, order->length);
}

static void fill_slow_places(Lane *lane)
{
    while (lane->busy[SLOW] < SLOW_PLACES && lane->waiting[SLOW].length > 0)
        begin(g_queue_pop_head(&lane->waiting[SLOW]));
    while (lane->busy[SLOW] < SLOW_PLACES && lane->overdue.length > 0) {
        Worker *worker = g_queue_pop_head(&lane->overdue);
        worker->order->pace = SLOW;
        lane->busy[QUICK]--;
        lane->busy[SLOW]++;
    }
}

static void set_aside(Lane *lane, Worker *worker)
{
    Order *order = take_order(worker);
    retire(worker);
    order->pace = SLOW;
    g_queue_push_tail(&lane->waiting[SLOW], order);
}

/* Takes from both ends of the line by turns: a new document need not wait until a hundred slow ones have been
 * tried, and an old one is not passed over for ever. */
static void fill_quick_places(Lane *lane, guint places)
{
    GQueue *line = &lane->waiting[QUICK];
    while (line->length > 0 && (lane->busy[QUICK] < places || lane->overdue.length > 0)) {
        if (lane->busy[QUICK] == places)
            set_aside(lane, g_queue_peek_head(&lane->overdue));
        begin(lane->newest_next ? g_queue_pop_tail(line) : g_queue_pop_head(line));
        lane->newest_next = !lane->newest_next;
    }
}

static void dispatch(void *data)
{
    LsPool *pool = data;
    pool->dispatch_due = false;
    const guint quick_places[LS_LANES] = {
        [LS_LANE_LIVE] = QUICK_PLACES,
        [LS_LANE_BULK] = MIN(QUICK_PLACES, g_get_num_processors()),
    };
    for (LsLane lane = LS_LANE_LIVE; lane < LS_LANES; lane++) {
        fill_slow_places(&pool->lanes[lane]);
        fill_quick_places(&pool->lanes[lane], quick_places[lane]);
    }
}

LsPool *ls_pool_new(const char *program, const char *thing, size_t max_answer)
{
    return g_memdup2(&(LsPool){ program, thing, max_answer }, sizeof(LsPool));
}

void ls_pool_ask(LsPool *pool, GBytes *description, const char *bytes, size_t length, LsLane lane,
                 LsPoolDone done, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){ pool, description, bytes, length, lane, .done = done, .data = data };
    g_queue_push_tail(&pool->lanes[lane].waiting[QUICK], order);
    dispatch_soon(pool);
}

typedef struct {
    Order order;
    GAsyncQueue *done;
    GBytes *answer;
    GError *error;
} Errand;

static void end_errand(GBytes *answer, const GError *error, void *data)
{
    Errand *errand = data;
    g_autoptr(GAsyncQueue) done = g_async_queue_ref(errand->done);
    errand->answer = answer ? g_bytes_ref(answer) : NULL;
    errand->error = answer ? NULL : g_error_copy(error);
    g_async_queue_push(done, errand);
}

static void begin_errand(void *errand)
{
    const Order *order = &((Errand *)errand)->order;
    ls_pool_ask(order->pool, order->description, order->bytes, order->length, order->lane, end_errand,
                errand);
}

GBytes *ls_pool_wait_for(LsPool *pool, GBytes *description, const char *bytes, size_t length, LsLane lane,
                         GError **error)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Errand errand = { { pool, description, bytes, length, lane }, done };
    ls_loop_later(0, begin_errand, &errand);
    while (gettid() == getpid() && g_async_queue_length(done) == 0)
        g_main_context_iteration(NULL, true);
    g_async_queue_pop(done);
    if (!errand.answer)
        g_propagate_error(error, errand.error);
    return errand.answer;
}

void ls_pool_warm(LsPool *pool)
{
    bool cold = pool->idle.length == 0 && pool->lanes[LS_LANE_LIVE].busy[QUICK] == 0;
    Worker *worker = cold ? hire(pool, true, NULL) : NULL;
    if (worker)
        keep_idle(worker);
}
