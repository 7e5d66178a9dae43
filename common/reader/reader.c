/* Each lane has its own line and its own share of children, so a live document waits only for other live
 * ones. Idle children serve either lane. */
#include "common/reader/reader.h"

#include "common/config.h"
#include "common/loop.h"
#include "common/reader/child.h"
#include "common/reader/wire.h"

enum {
    CHILDREN_PER_LANE = 4,
    IDLE_SECONDS = 10,
    LARGE_DOCUMENT = 4 << 20, /* after one, the child ends, which gives its memory back */
};

typedef struct {
    GBytes *description;
    const char *bytes;
    size_t length;
    LsLane lane;
    bool crashed_once;
    LsReaderDone done;
    void *data;
} Order;

typedef struct {
    LsChild *child;
    Order *order; /* NULL while idle */
    guint timer;  /* ends the order, or the idleness */
} Worker;

static struct {
    GQueue waiting[LS_LANES];
    guint busy[LS_LANES];
    GQueue idle; /* the most recently used first, so that the others time out */
    bool dispatch_due;
} pool;

static void dispatch(void *unused);

static void dispatch_soon(void)
{
    if (!pool.dispatch_due)
        ls_loop_later(0, dispatch, NULL);
    pool.dispatch_due = true;
}

static void complete(Order *order, LsReading *reading)
{
    order->done(reading, order->data);
    g_bytes_unref(order->description);
    g_free(order);
}

static void complete_unstarted(Order *order, const char *reason)
{
    LsReading *reading = ls_reading_new(LS_OUTCOME_FAILED, reason);
    reading->passing = true;
    complete(order, reading);
}

/* NULL if the worker was idle. */
static Order *take_order(Worker *worker)
{
    g_clear_handle_id(&worker->timer, g_source_remove);
    if (worker->order)
        pool.busy[worker->order->lane]--;
    else
        g_queue_remove(&pool.idle, worker);
    dispatch_soon();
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
    if (order) {
        g_autofree char *reason = g_strdup_printf("reading the document took more than %u s",
                                                  ls_setting_number("LIFESTREAM_FETCH_TIMEOUT"));
        complete(order, ls_reading_new(LS_OUTCOME_FAILED, reason));
    }
    return G_SOURCE_REMOVE;
}

static void keep_idle(Worker *worker)
{
    g_queue_push_head(&pool.idle, worker);
    worker->timer = g_timeout_add_seconds(IDLE_SECONDS, on_timeout, worker);
}

/* The first death may be the work of an earlier document, or of someone's `kill`. */
static void handle_death(Order *order, bool greeted)
{
    if (!order->crashed_once) {
        order->crashed_once = true;
        g_queue_push_head(&pool.waiting[order->lane], order);
    } else if (greeted) {
        complete(order, ls_reading_new(LS_OUTCOME_FAILED,
                                       "the document crashed the reader, or needed too much memory"));
    } else {
        complete_unstarted(order, "lifestream-reader ended as soon as it had started");
    }
}

static LsReading *read_answer(GBytes *answer)
{
    g_autoptr(GError) error = NULL;
    LsArticle *article = ls_wire_unpack_answer(answer, &error);
    return article ? ls_reading_from_article(article) : ls_reading_new(LS_OUTCOME_FAILED, error->message);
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
        complete(order, read_answer(answer));
    else if (order)
        handle_death(order, greeted);
}

static Worker *hire(bool fresh, GError **error)
{
    if (!fresh && pool.idle.length > 0)
        return g_queue_pop_head(&pool.idle);
    g_autofree Worker *worker = g_new0(Worker, 1);
    worker->child = ls_child_start(on_heard, worker, error);
    return worker->child ? g_steal_pointer(&worker) : NULL;
}

static void begin(Order *order)
{
    g_autoptr(GError) error = NULL;
    Worker *worker = hire(order->crashed_once, &error);
    if (!worker) {
        complete_unstarted(order, error->message);
        return;
    }
    pool.busy[order->lane]++;
    worker->order = order;
    g_clear_handle_id(&worker->timer, g_source_remove);
    worker->timer = g_timeout_add(ls_setting_number("LIFESTREAM_FETCH_TIMEOUT") * 1000, on_timeout, worker);
    ls_child_send(worker->child, order->description, order->bytes, order->length);
}

static void dispatch(void *unused)
{
    pool.dispatch_due = false;
    const guint share[LS_LANES] = {
        [LS_LANE_LIVE] = CHILDREN_PER_LANE,
        [LS_LANE_BULK] = MIN(CHILDREN_PER_LANE, g_get_num_processors()),
    };
    for (LsLane lane = LS_LANE_LIVE; lane < LS_LANES; lane++)
        while (pool.waiting[lane].length > 0 && pool.busy[lane] < share[lane])
            begin(g_queue_pop_head(&pool.waiting[lane]));
}

void ls_reader_read(const LsDocument *document, LsLane lane, LsReaderDone done, void *data)
{
    Order *order = g_new(Order, 1);
    *order = (Order){
        .description = ls_wire_pack_description(document),
        .bytes = document->bytes,
        .length = document->length,
        .lane = lane,
        .done = done,
        .data = data,
    };
    g_queue_push_tail(&pool.waiting[lane], order);
    dispatch_soon();
}

void ls_reader_warm(void)
{
    Worker *worker = pool.idle.length == 0 && pool.busy[LS_LANE_LIVE] == 0 ? hire(true, NULL) : NULL;
    if (worker)
        keep_idle(worker);
}
