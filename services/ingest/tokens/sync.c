#include "services/ingest/tokens/sync.h"

#include "common/follow.h"
#include "common/ledger.h"

#include <stdatomic.h>

/* How long a start waits for a PostgreSQL that hangs. */
#define LEDGER_PATIENCE_MS 2000
/* The stream tells of each change at once. The ledger is a second opinion, unless the stream is away. */
#define LEDGER_INTERVAL (30 * G_TIME_SPAN_SECOND)
#define RETRY_INTERVAL (G_TIME_SPAN_SECOND / 2)

static LsKeyring *keyring;
static atomic_bool stream_read;
static atomic_bool ledger_tried;

static void on_stream_events(const GPtrArray *events, bool whole)
{
    ls_keyring_learn(keyring, events);
    if (whole)
        stream_read = true;
}

static bool read_ledger(void)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_READ_ONLY);
    g_autoptr(PGresult) rows = ls_db_run(db, "services/ingest/tokens/list-events", LS_NO_PARAMS, NULL);
    if (!rows)
        return false;
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    ls_keyring_learn(keyring, events);
    return true;
}

static void *watch_ledger(void *stream)
{
    for (gint64 due = 0;; g_usleep(RETRY_INTERVAL)) {
        if (g_get_monotonic_time() >= due || !ls_stream_is_ready(stream))
            due = read_ledger() ? g_get_monotonic_time() + LEDGER_INTERVAL : 0;
        ledger_tried = true;
    }
    return NULL;
}

static gboolean stop_waiting_for_ledger(void *unused)
{
    ledger_tried = true;
    return G_SOURCE_REMOVE;
}

void ls_token_sync_start(LsStream *stream, LsKeyring *kept)
{
    keyring = kept;
    ls_stream_follow(stream, "token", on_stream_events);
    g_thread_unref(g_thread_new("tokens", watch_ledger, stream));
    g_timeout_add(LEDGER_PATIENCE_MS, stop_waiting_for_ledger, NULL);
}

bool ls_token_sync_is_ready(void)
{
    return stream_read && ledger_tried;
}
