#include "services/ingest/tail.h"

#include "common/error.h"
#include "common/ledger-watch.h"
#include "query/history/log.h"
#include "services/ingest/auth.h"
#include "services/ingest/chunked.h"

#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>

#define MAX_LISTENERS 128
#define EVENTS_AT_ONCE 100
#define BYTES_AT_ONCE ((size_t)256 * 1024)
/* Only a write shows that a listener has gone. */
#define HEARTBEAT (5 * G_TIME_SPAN_SECOND)
#define BEHIND_PAUSE_MS 20

typedef struct {
    LsChunkedReply *reply;
    GStringChunk *strings;
    LsEventFilter filter;
    gint64 position;
    int read_limit; /* how many events to read next: fewer while they are large */
    const LsToken *token;
    gint64 last_write;
} Listener;

static struct {
    GMutex lock;
    GPtrArray *joining;
    guint listeners; /* the thread runs while there are any */
    int wakeup;
} hub;

static bool send_text(Listener *listener, const char *text)
{
    listener->last_write = g_get_monotonic_time();
    return ls_chunked_write(listener->reply, text, strlen(text));
}

static void append_event(GString *text, const json_t *event)
{
    if (ls_json_text(event, "id"))
        g_string_append_printf(text, "id: %s\n", ls_json_text(event, "id"));
    ls_json_append(g_string_append(text, "data: "), event);
    g_string_append(text, "\n\n");
}

static void read_on(LsDb *db, Listener *listener, gint64 end, GString *text)
{
    g_autoptr(PGresult) rows =
        ls_log_read(db, &listener->filter, listener->position, end, listener->read_limit, NULL);
    if (!rows)
        return;
    g_autoptr(json_t) events = json_array();
    int taken = 0;
    size_t bytes = 0;
    for (; taken < PQntuples(rows) && bytes < BYTES_AT_ONCE; taken++) {
        json_array_append_new(events, ls_events_row_json(rows, taken, listener->filter.brief));
        bytes += (size_t)PQgetlength(rows, taken, 0);
    }
    if (taken > 0 && listener->filter.brief && !ls_events_name(db, events, NULL))
        return;
    for (int i = 0; i < taken; i++)
        append_event(text, json_array_get(events, (size_t)i));
    bool more = taken < PQntuples(rows) || taken == listener->read_limit;
    listener->position = more ? ls_log_row_position(rows, taken - 1) : end;
    listener->read_limit = bytes < BYTES_AT_ONCE ? MIN(2 * listener->read_limit, EVENTS_AT_ONCE) : taken;
}

/* Returns false if the listener has gone. A slow one is passed over, and so holds up nobody. */
static bool serve(LsDb *db, Listener *listener, gint64 end)
{
    if (ls_chunked_is_full(listener->reply))
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    if (listener->position < end)
        read_on(db, listener, end, text);
    if (text->len == 0 && g_get_monotonic_time() - listener->last_write < HEARTBEAT)
        return true;
    return send_text(listener, text->len > 0 ? text->str : ":\n\n");
}

/* Returns whether any listener is still behind. */
static bool serve_all(LsDb *db, GPtrArray *listeners)
{
    gint64 end;
    bool known = ls_log_position(db, NULL, &end, NULL);
    bool behind = false;
    for (guint i = listeners->len; i-- > 0;) {
        Listener *listener = listeners->pdata[i];
        /* Positions mean nothing in a database that has been away. Coming back finds the place by id. */
        if (known && ls_keyring_in_force(ls_auth_keyring(), listener->token) && serve(db, listener, end)) {
            behind |= listener->position < end;
            continue;
        }
        ls_chunked_end(listener->reply, true);
        g_string_chunk_free(listener->strings);
        g_ptr_array_remove_index_fast(listeners, i);
    }
    return behind;
}

static void note_commit(const char *notice, void *news)
{
    *(bool *)news = true;
}

static void *run(void *unused)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_QUERY);
    g_autoptr(GPtrArray) listeners = g_ptr_array_new_with_free_func(g_free);
    for (bool behind = false;;) {
        g_mutex_lock(&hub.lock);
        bool news = hub.joining->len > 0;
        while (hub.joining->len > 0)
            g_ptr_array_add(listeners, g_ptr_array_steal_index_fast(hub.joining, 0));
        hub.listeners = listeners->len;
        g_mutex_unlock(&hub.lock);
        if (listeners->len == 0)
            return NULL;

        struct pollfd sources[] = { { hub.wakeup, POLLIN, 0 },
                                    { ls_db_listen(db, LS_COMMIT_CHANNEL, note_commit, &news), POLLIN, 0 } };
        if (!news)
            poll(sources, G_N_ELEMENTS(sources), behind ? BEHIND_PAUSE_MS : 1000);
        eventfd_t wakeups;
        eventfd_read(hub.wakeup, &wakeups);
        behind = serve_all(db, listeners);
    }
}

static const char *keep(GStringChunk *strings, const char *text)
{
    return text ? g_string_chunk_insert(strings, text) : NULL;
}

bool ls_tail_listen(LsRequest *request, const LsEventFilter *filter, gint64 position, const char *greeting,
                    GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&hub.lock);
    if (hub.listeners >= MAX_LISTENERS)
        return ls_fail(error, LS_ERROR_TRANSIENT, "%d listeners are connected already", MAX_LISTENERS);

    GStringChunk *strings = g_string_chunk_new(128);
    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){
        .strings = strings,
        .filter = { keep(strings, filter->subject), keep(strings, filter->subject_id),
                    keep(strings, filter->event_type), keep(strings, filter->source),
                    keep(strings, filter->correlation_id), .brief = filter->brief },
        .position = position,
        .read_limit = EVENTS_AT_ONCE,
        .token = request->caller.token,
    };
    listener->reply = ls_chunked_begin(request, "text/event-stream", NULL);
    send_text(listener, greeting);

    if (!hub.joining) {
        hub.joining = g_ptr_array_new();
        hub.wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    }
    g_ptr_array_add(hub.joining, listener);
    if (hub.listeners++ == 0)
        g_thread_unref(g_thread_new("tail", run, NULL));
    eventfd_write(hub.wakeup, 1);
    return true;
}
