#include "services/fetcher/hosts.h"

/* When bulk requests to a slow host hold all its places for this long, one live request goes beside them. */
#define LIVE_PATIENCE (500 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    LsTurnFunc take;
    void *data;
    gint64 since;
} Waiter;

/* A source that wakes whenever its line may move, and goes once there is nothing left to remember. Times are
 * monotonic. */
typedef struct {
    GSource source;
    char *name;
    GQueue waiting[LS_LANES];
    guint active[LS_LANES];
    gint64 next_start;
    gint64 rests_until;
    struct {
        GQueue waiting[LS_LANES];
        guint active;
        gint64 rests_until;
    } aside;
} Host;

static LsHostRules rules;
static GHashTable *hosts;

static void wake(Host *host)
{
    g_source_set_ready_time(&host->source, 0);
}

static void call(Waiter *waiter, LsTurn turn)
{
    waiter->take(turn, waiter->data);
    g_free(waiter);
}

static guint count_active(const Host *host)
{
    return host->active[LS_LANE_LIVE] + host->active[LS_LANE_BULK] + host->aside.active;
}

/* When the first in @lane's line may start; -1 if only the end of a request can tell. */
static gint64 turn_time(Host *host, LsLane lane)
{
    if (count_active(host) < rules.at_once)
        return host->next_start;
    if (lane == LS_LANE_BULK || host->active[LS_LANE_LIVE] > 0)
        return -1;
    const Waiter *first = g_queue_peek_head(&host->waiting[lane]);
    return MAX(host->next_start, first->since + LIVE_PATIENCE);
}

/* Serves one waiter if it can. Returns when to try again, or -1. */
static gint64 serve(Host *host, LsLane lane, gint64 now)
{
    GQueue *line = &host->waiting[lane];
    if (now < host->rests_until) {
        call(g_queue_pop_head(line), LS_TURN_RESTING);
        return now;
    }
    if (host->waiting[LS_LANE_BULK].length > rules.bulk_line) {
        call(g_queue_pop_tail(&host->waiting[LS_LANE_BULK]), LS_TURN_CROWDED);
        return now;
    }
    gint64 turn = turn_time(host, lane);
    if (turn < 0 || turn > now)
        return turn;
    host->active[lane]++;
    host->next_start = now + rules.gap;
    call(g_queue_pop_head(line), LS_TURN_GRANTED);
    return now;
}

static bool has_room_aside(const Host *host)
{
    return count_active(host) < rules.at_once && host->aside.active < MAX(rules.at_once - 1, 1);
}

static gint64 rest_aside(const Host *host)
{
    return MAX(host->rests_until, host->aside.rests_until);
}

static gint64 serve_aside(Host *host, GQueue *line, gint64 now)
{
    if (now < rest_aside(host)) {
        call(g_queue_pop_head(line), LS_TURN_RESTING);
        return now;
    }
    if (now < host->next_start)
        return host->next_start;
    host->aside.active++;
    host->next_start = now + rules.gap;
    call(g_queue_pop_head(line), LS_TURN_GRANTED);
    return now;
}

static gboolean on_wake(GSource *source, GSourceFunc unused, void *unused_data)
{
    Host *host = (Host *)source;
    gint64 now = g_get_monotonic_time();
    for (LsLane lane = LS_LANE_LIVE; lane < LS_LANES; lane++) {
        if (host->waiting[lane].length > 0) {
            g_source_set_ready_time(source, serve(host, lane, now));
            return G_SOURCE_CONTINUE;
        }
        if (host->aside.waiting[lane].length > 0 && has_room_aside(host)) {
            g_source_set_ready_time(source, serve_aside(host, &host->aside.waiting[lane], now));
            return G_SOURCE_CONTINUE;
        }
    }
    bool busy = count_active(host) > 0;
    gint64 forgettable = MAX(host->next_start, rest_aside(host));
    if (busy || now < forgettable) {
        g_source_set_ready_time(source, busy ? -1 : forgettable);
        return G_SOURCE_CONTINUE;
    }
    g_hash_table_remove(hosts, host->name);
    return G_SOURCE_REMOVE;
}

static Host *find_or_add(const char *name)
{
    static GSourceFuncs functions = { .dispatch = on_wake };
    Host *host = g_hash_table_lookup(hosts, name);
    if (host)
        return host;
    host = (Host *)g_source_new(&functions, sizeof *host);
    host->name = g_strdup(name);
    g_hash_table_insert(hosts, host->name, host);
    g_source_attach(&host->source, NULL);
    return host;
}

void ls_hosts_init(const LsHostRules *new_rules)
{
    rules = *new_rules;
    if (!hosts)
        hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_source_unref);
}

static Waiter *new_waiter(LsTurnFunc take, void *data)
{
    return g_memdup2(&(Waiter){ take, data, g_get_monotonic_time() }, sizeof(Waiter));
}

void ls_hosts_wait(const char *name, LsLane lane, bool under_way, LsTurnFunc take, void *data)
{
    Host *host = find_or_add(name);
    g_queue_push_nth(&host->waiting[lane], new_waiter(take, data), under_way ? 0 : -1);
    wake(host);
}

void ls_hosts_wait_aside(const char *name, LsLane lane, LsTurnFunc take, void *data)
{
    Host *host = find_or_add(name);
    g_queue_push_tail(&host->aside.waiting[lane], new_waiter(take, data));
    wake(host);
}

void ls_hosts_leave_aside(const char *name)
{
    Host *host = g_hash_table_lookup(hosts, name);
    g_assert(host && host->aside.active > 0);
    host->aside.active--;
    wake(host);
}

void ls_hosts_leave(const char *name, LsLane lane)
{
    Host *host = g_hash_table_lookup(hosts, name);
    g_assert(host && host->active[lane] > 0);
    host->active[lane]--;
    wake(host);
}

static void extend_rest(Host *host, gint64 *rests_until, GTimeSpan pause)
{
    gint64 until = g_get_monotonic_time() + pause;
    *rests_until = MAX(*rests_until, until);
    wake(host);
}

void ls_hosts_rest(const char *name, GTimeSpan pause)
{
    Host *host = find_or_add(name);
    extend_rest(host, &host->rests_until, pause);
}

void ls_hosts_rest_aside(const char *name, GTimeSpan pause)
{
    Host *host = find_or_add(name);
    extend_rest(host, &host->aside.rests_until, pause);
}

GTimeSpan ls_hosts_rest_left_aside(const char *name)
{
    const Host *host = g_hash_table_lookup(hosts, name);
    GTimeSpan left = host ? rest_aside(host) - g_get_monotonic_time() : 0;
    return MAX(left, 0);
}

GTimeSpan ls_hosts_rest_left(const char *name)
{
    const Host *host = g_hash_table_lookup(hosts, name);
    GTimeSpan left = host ? host->rests_until - g_get_monotonic_time() : 0;
    return MAX(left, 0);
}
