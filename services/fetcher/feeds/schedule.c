#include "services/fetcher/feeds/schedule.h"

#include "agent/agent.h"
#include "common/config.h"
#include "common/error.h"
#include "common/json.h"
#include "common/text.h"
#include "services/fetcher/feeds/poll.h"
#include "services/fetcher/feeds/saving.h"
#include "subjects/feed/refresh.h"

#define AT_ONCE 16
/* After a fault of our own, such as a database that is away. */
#define RETRY_DELAY G_TIME_SPAN_MINUTE
#define NOT_DUE G_MAXINT64

typedef struct {
    char *id;
    LsUuid basis; /* as of the last listing */
    bool listed;
    gint64 due_at;
    LsFeedMemory memory;
    bool busy;
    LsPoll poll;
    GPtrArray *askers;      /* the LsCalls that the poll under way answers */
    GPtrArray *next_askers; /* those that came after it began, and so may know of something newer */
} Watch;

static struct {
    LsService *service;
    LsDb *db;
    GTimeSpan interval;
    GHashTable *watches;
    bool leads;
    gint64 listed_at; /* the position of the user's last change, when the feeds were listed */
    gint64 looked_at;
    gint64 next_due; /* no feed is due before this */
    guint busy;
} schedule;

static void free_watch(void *data)
{
    g_autofree Watch *watch = data;
    g_free(watch->id);
    ls_feed_version_clear(&watch->memory.version);
}

static Watch *watch_for(const char *id)
{
    Watch *watch = g_hash_table_lookup(schedule.watches, id);
    if (!watch) {
        watch = g_new(Watch, 1);
        *watch = (Watch){ g_strdup(id), .due_at = NOT_DUE };
        g_hash_table_insert(schedule.watches, watch->id, watch);
    }
    return watch;
}

static void set_due(Watch *watch, gint64 time)
{
    watch->due_at = time;
    schedule.next_due = MIN(schedule.next_due, time);
}

static void start_poll(Watch *watch, LsLane lane);
static void start_due(void);

static void on_polled(const LsPollResult *result, void *data)
{
    Watch *watch = data;
    g_autoptr(GPtrArray) askers = g_steal_pointer(&watch->askers);
    for (guint i = 0; askers && i < askers->len; i++)
        ls_call_answer(askers->pdata[i], result->error ? ls_stream_refusal(result->error)
                                                       : json_pack("{s:i}", "found", (int)result->found));
    if (result->error)
        g_debug("%s was not polled: %s", watch->id, result->error->message);
    GTimeSpan delay = result->error ? MIN(RETRY_DELAY, schedule.interval)
                                    : ls_pace_delay(schedule.interval, &result->mood, g_random_double());
    /* It has a time already if it was given another address meanwhile. */
    set_due(watch, MIN(watch->due_at, g_get_real_time() + delay));
    watch->busy = false;
    schedule.busy--;
    if (result->found > 0 && schedule.leads)
        ls_feeds_save_due(schedule.service, schedule.db);
    if (watch->next_askers)
        start_poll(watch, LS_LANE_LIVE);
    start_due();
}

static void start_poll(Watch *watch, LsLane lane)
{
    watch->askers = g_steal_pointer(&watch->next_askers);
    watch->poll = (LsPoll){ schedule.service,      schedule.db, watch->id, &watch->memory, lane,
                            watch->askers != NULL, on_polled,   watch };
    watch->busy = true;
    watch->due_at = NOT_DUE;
    schedule.busy++;
    ls_poll_start(&watch->poll);
}

/* A feed that has just been added is the most overdue of all. */
static Watch *find_most_overdue(void)
{
    Watch *first = NULL, *watch;
    GHashTableIter watches;
    g_hash_table_iter_init(&watches, schedule.watches);
    while (g_hash_table_iter_next(&watches, NULL, (void **)&watch))
        if (watch->listed && !watch->busy && (!first || watch->due_at < first->due_at))
            first = watch;
    schedule.next_due = first ? first->due_at : NOT_DUE;
    return first;
}

static void start_due(void)
{
    gint64 now = g_get_real_time();
    while (schedule.leads && schedule.busy < AT_ONCE && schedule.next_due <= now &&
           !ls_service_stopping(schedule.service)) {
        Watch *watch = find_most_overdue();
        /* Someone may be waiting for a new feed, but not for each of a file of them. */
        if (schedule.next_due <= now)
            start_poll(watch, watch->due_at == 0 && schedule.busy == 0 ? LS_LANE_LIVE : LS_LANE_BULK);
    }
}

static void list_feed(const PGresult *rows, int row, gint64 now)
{
    enum {
        ID,
        BASIS,
        IS_NEW,
        RETRY_AT
    };
    Watch *watch = watch_for(ls_db_text(rows, row, ID));
    const char *basis = ls_db_text(rows, row, BASIS);
    watch->listed = true;
    if (g_str_equal(watch->basis.text, basis))
        return;
    g_strlcpy(watch->basis.text, basis, sizeof watch->basis.text);
    /* A refresh has been quicker. */
    if (g_str_equal(watch->memory.basis.text, basis)) {
        set_due(watch, watch->due_at);
        return;
    }
    gint64 retry_at = MIN(ls_db_time(rows, row, RETRY_AT), now + LS_PACE_LONGEST_PAUSE);
    set_due(watch, ls_db_bool(rows, row, IS_NEW)
                       ? 0
                       : ls_pace_first(schedule.interval, watch->id, MAX(now, retry_at)));
}

static void unlist(void *id, void *watch, void *unused)
{
    ((Watch *)watch)->listed = false;
}

static gboolean is_gone(void *id, void *data, void *unused)
{
    Watch *watch = data;
    if (!watch->listed)
        watch->basis = (LsUuid){ "" };
    return !watch->listed && !watch->busy;
}

static bool list_feeds(gint64 now)
{
    g_autoptr(PGresult) rows =
        ls_db_run(schedule.db, "services/fetcher/feeds/sql/list-feeds", LS_NO_PARAMS, NULL);
    if (!rows)
        return false;
    g_hash_table_foreach(schedule.watches, unlist, NULL);
    for (int row = 0; row < PQntuples(rows); row++)
        list_feed(rows, row, now);
    g_hash_table_foreach_remove(schedule.watches, is_gone, NULL);
    return true;
}

static void shift_due(void *id, void *data, void *span)
{
    Watch *watch = data;
    if (watch->due_at != NOT_DUE)
        set_due(watch, watch->due_at - *(GTimeSpan *)span);
}

/* Times go by the wall clock, which runs while a laptop sleeps, but may also be set back. */
static gint64 read_clock(void)
{
    gint64 now = g_get_real_time();
    GTimeSpan set_back = schedule.looked_at - now;
    if (set_back > 0)
        g_hash_table_foreach(schedule.watches, shift_due, &set_back);
    return schedule.looked_at = now;
}

static gboolean look(void *unused)
{
    enum {
        CHANGED_AT,
        TO_SAVE
    };
    gint64 now = read_clock();
    g_autoptr(PGresult) row =
        ls_service_check_ready(schedule.service, NULL)
            ? ls_db_run(schedule.db, "services/fetcher/feeds/sql/look", LS_NO_PARAMS, NULL)
            : NULL;
    bool led = schedule.leads;
    schedule.leads = PQntuples(row) > 0;
    if (!schedule.leads)
        return G_SOURCE_CONTINUE;
    gint64 changed_at = ls_db_int(row, 0, CHANGED_AT);
    if (!led || changed_at != schedule.listed_at)
        schedule.listed_at = list_feeds(now) ? changed_at : -1;
    if (ls_db_bool(row, 0, TO_SAVE))
        ls_feeds_save_due(schedule.service, schedule.db);
    start_due();
    return G_SOURCE_CONTINUE;
}

static void refresh(LsCall *call, const json_t *request, void *unused)
{
    Watch *watch = watch_for(ls_text_or(ls_json_text(request, "subject_id"), ""));
    if (!watch->next_askers)
        watch->next_askers = g_ptr_array_new();
    g_ptr_array_add(watch->next_askers, call);
    if (!watch->busy)
        start_poll(watch, LS_LANE_LIVE);
}

void ls_feeds_start(LsService *service)
{
    schedule.service = service;
    schedule.db = ls_agent_db();
    schedule.interval = ls_setting_number("LIFESTREAM_FEED_INTERVAL") * G_TIME_SPAN_SECOND;
    schedule.watches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_watch);
    ls_stream_serve_later(ls_service_stream(service), LS_FEED_REFRESH_SUBJECT, refresh, NULL);
    g_timeout_add_seconds(1, look, NULL);
}
