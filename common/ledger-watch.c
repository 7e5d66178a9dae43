#include "common/ledger-watch.h"

#include "common/db.h"
#include "common/id.h"
#include "common/text.h"

#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>

#define EXPIRY_CHECK_MS 50
#define RECHECK_MS 500

typedef struct {
    LsUuid id;
    LsLane lane;
    guint64 sequence; /* in the stream, or 0 if that is not known */
    gint64 deadline;
    bool looked_for;
    LsArrivalKnown known;
    void *data;
} Waiter;

typedef struct {
    void (*use)(LsDb *db, void *data);
    void *data;
} Borrower;

struct LsLedgerWatch {
    guint64 committed[LS_LANES]; /* the highest sequence since the last look, or 0; the thread's own */
    atomic_uint commits;         /* that it has heard of */
    LsDb *db;
    GAsyncQueue *borrowers;
    int wakeup;
    atomic_bool woken; /* and it has not looked since */
    /* The last look missed an event of the lane. Its commit brings another look, so newcomers need not. */
    atomic_bool commit_due[LS_LANES];
    GMutex lock;
    GHashTable *waiters; /* a set, holding a reference to each */
    bool expiry_running;
};

/* Whoever takes the waiter out of the set calls it. */
static void settle(LsLedgerWatch *watch, Waiter *waiter, LsArrival arrival)
{
    g_mutex_lock(&watch->lock);
    bool ours = g_hash_table_remove(watch->waiters, waiter);
    g_mutex_unlock(&watch->lock);
    if (ours)
        waiter->known(arrival, waiter->data);
}

static GPtrArray *select_waiters(LsLedgerWatch *watch,
                                 bool (*wanted)(LsLedgerWatch *watch, Waiter *waiter, gint64 now))
{
    GPtrArray *selected = g_ptr_array_new_with_free_func(g_atomic_rc_box_release);
    gint64 now = g_get_monotonic_time();
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watch->lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, watch->waiters);
    for (void *waiter; g_hash_table_iter_next(&each, &waiter, NULL);)
        if (wanted(watch, waiter, now))
            g_ptr_array_add(selected, g_atomic_rc_box_acquire(waiter));
    return selected;
}

static bool is_late(LsLedgerWatch *watch, Waiter *waiter, gint64 now)
{
    return waiter->deadline <= now;
}

static gboolean expire(void *data)
{
    LsLedgerWatch *watch = data;
    g_autoptr(GPtrArray) late = select_waiters(watch, is_late);
    for (guint i = 0; i < late->len; i++)
        settle(watch, late->pdata[i], LS_ARRIVAL_UNKNOWN);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watch->lock);
    watch->expiry_running = g_hash_table_size(watch->waiters) > 0;
    return watch->expiry_running;
}

/* A stream of live commits must not make us ask after an import's thousands of events each time. */
static bool may_have_arrived(LsLedgerWatch *watch, Waiter *waiter, gint64 now)
{
    bool may = !waiter->looked_for || watch->committed[waiter->lane] >= MAX(waiter->sequence, 1);
    waiter->looked_for = true;
    return may;
}

static void look(LsLedgerWatch *watch)
{
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        watch->commit_due[lane] = false;
    g_autoptr(GPtrArray) waiters = select_waiters(watch, may_have_arrived);
    memset(watch->committed, 0, sizeof watch->committed);
    if (waiters->len == 0)
        return;

    g_autoptr(GPtrArray) ids = g_ptr_array_sized_new(waiters->len);
    for (guint i = 0; i < waiters->len; i++)
        g_ptr_array_add(ids, ((Waiter *)waiters->pdata[i])->id.text);
    g_autofree LsArrival *arrivals = ls_ledger_arrivals(watch->db, ids, NULL);
    for (guint i = 0; arrivals && i < waiters->len; i++) {
        Waiter *waiter = waiters->pdata[i];
        if (arrivals[i] == LS_ARRIVAL_UNKNOWN)
            watch->commit_due[waiter->lane] = true;
        else
            settle(watch, waiter, arrivals[i]);
    }
}

char *ls_commit_notice(LsMessage *const *messages, guint count)
{
    guint64 highest[LS_LANES] = { 0 };
    for (guint i = 0; i < count; i++) {
        const LsMessage *message = messages[i];
        guint64 *of_lane = &highest[message->event ? message->event->lane : message->lane];
        *of_lane = MAX(*of_lane, message->sequence > 0 ? message->sequence : G_MAXUINT64);
    }
    return g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, highest[0], highest[1]);
}

/* Without a @notice, anything may have been committed. */
static void note_commit(const char *notice, void *data)
{
    LsLedgerWatch *watch = data;
    watch->commits++;
    char *rest = (char *)notice;
    for (LsLane lane = 0; lane < LS_LANES; lane++) {
        guint64 highest = ls_is_empty(notice) ? G_MAXUINT64 : g_ascii_strtoull(rest, &rest, 10);
        watch->committed[lane] = MAX(watch->committed[lane], highest);
    }
}

static bool has_waiters(LsLedgerWatch *watch)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watch->lock);
    return g_hash_table_size(watch->waiters) > 0;
}

static void serve_borrowers(LsLedgerWatch *watch, LsDb *db)
{
    for (int left = g_async_queue_length(watch->borrowers); left > 0; left--) {
        g_autofree Borrower *borrower = g_async_queue_pop(watch->borrowers);
        borrower->use(db, borrower->data);
    }
}

/* A borrower ends the wait: PostgreSQL may be back, and it would otherwise be told that it is away. */
static void wait_out_absence(LsLedgerWatch *watch)
{
    serve_borrowers(watch, NULL);
    GTimeSpan pause = (has_waiters(watch) ? 100 : RECHECK_MS) * G_TIME_SPAN_MILLISECOND;
    Borrower *borrower = g_async_queue_timeout_pop(watch->borrowers, (guint64)pause);
    if (borrower)
        g_async_queue_push_front(watch->borrowers, borrower);
}

static void *run(void *data)
{
    LsLedgerWatch *watch = data;
    for (;;) {
        int socket = ls_db_listen(watch->db, LS_COMMIT_CHANNEL, note_commit, watch);
        if (socket < 0) {
            wait_out_absence(watch);
            continue;
        }
        /* A look can bring in notifications, which the socket then no longer shows. */
        bool news = watch->committed[LS_LANE_LIVE] > 0 || watch->committed[LS_LANE_BULK] > 0;
        struct pollfd sources[] = { { watch->wakeup, POLLIN, 0 }, { socket, POLLIN, 0 } };
        bool expecting =
            has_waiters(watch) || watch->commit_due[LS_LANE_LIVE] || watch->commit_due[LS_LANE_BULK];
        if (!news && poll(sources, G_N_ELEMENTS(sources), expecting ? RECHECK_MS : -1) == 0)
            note_commit(NULL, watch);

        eventfd_t wakeups;
        eventfd_read(watch->wakeup, &wakeups);
        watch->woken = false;
        serve_borrowers(watch, watch->db);
        look(watch);
    }
    return NULL;
}

LsLedgerWatch *ls_ledger_watch_new(void)
{
    LsLedgerWatch *watch = g_new0(LsLedgerWatch, 1);
    watch->db = ls_db_new(LS_DB_READ_ONLY);
    watch->borrowers = g_async_queue_new();
    watch->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    watch->waiters = g_hash_table_new_full(NULL, NULL, g_atomic_rc_box_release, NULL);
    g_thread_unref(g_thread_new("ledger-watch", run, watch));
    return watch;
}

guint ls_ledger_watch_commits(const LsLedgerWatch *watch)
{
    return watch->commits;
}

/* @commits is NULL for an event that may have been stored at any time. */
static void add_waiter(LsLedgerWatch *watch, const LsEvent *event, guint64 sequence, const guint *commits,
                       GTimeSpan limit, LsArrivalKnown known, void *data)
{
    /* Once the waiter is in the set, @known may be called, and free the event. */
    LsLane lane = event->lane;
    Waiter *waiter = g_atomic_rc_box_new(Waiter);
    *waiter = (Waiter){ .lane = lane,
                        .sequence = sequence,
                        .deadline = g_get_monotonic_time() + limit,
                        .known = known,
                        .data = data };
    g_strlcpy(waiter->id.text, event->id, sizeof waiter->id.text);

    g_mutex_lock(&watch->lock);
    bool commit_to_come = waiter->looked_for = commits && *commits == watch->commits;
    g_hash_table_add(watch->waiters, waiter);
    if (!watch->expiry_running)
        g_timeout_add(EXPIRY_CHECK_MS, expire, watch);
    watch->expiry_running = true;
    g_mutex_unlock(&watch->lock);
    if (!commit_to_come && !watch->commit_due[lane] && !atomic_exchange(&watch->woken, true))
        eventfd_write(watch->wakeup, 1);
}

void ls_ledger_watch_await(LsLedgerWatch *watch, const LsEvent *event, GTimeSpan limit, LsArrivalKnown known,
                           void *data)
{
    add_waiter(watch, event, 0, NULL, limit, known, data);
}

void ls_ledger_watch_await_new(LsLedgerWatch *watch, const LsEvent *event, guint commits, GTimeSpan limit,
                               LsArrivalKnown known, void *data)
{
    add_waiter(watch, event, 0, &commits, limit, known, data);
}

void ls_ledger_watch_await_message(LsLedgerWatch *watch, const LsMessage *message, GTimeSpan limit,
                                   LsArrivalKnown known, void *data)
{
    add_waiter(watch, message->event, message->sequence, NULL, limit, known, data);
}

static void queue_arrival(LsArrival arrival, void *arrivals)
{
    g_async_queue_push(arrivals, g_memdup2(&arrival, sizeof arrival));
    g_async_queue_unref(arrivals);
}

LsArrival ls_ledger_watch_wait(LsLedgerWatch *watch, LsEvent *const *events, guint count, GTimeSpan limit)
{
    g_autoptr(GAsyncQueue) arrivals = g_async_queue_new();
    for (guint i = 0; i < count; i++)
        ls_ledger_watch_await(watch, events[i], limit, queue_arrival, g_async_queue_ref(arrivals));
    LsArrival worst = LS_ARRIVAL_STORED;
    for (guint i = 0; i < count; i++) {
        g_autofree LsArrival *arrival = g_async_queue_pop(arrivals);
        if (worst == LS_ARRIVAL_STORED || *arrival == LS_ARRIVAL_UNKNOWN)
            worst = *arrival;
    }
    return worst;
}

void ls_ledger_watch_lend(LsLedgerWatch *watch, void (*use)(LsDb *db, void *data), void *data)
{
    g_async_queue_push(watch->borrowers, g_memdup2(&(Borrower){ use, data }, sizeof(Borrower)));
    eventfd_write(watch->wakeup, 1);
}
