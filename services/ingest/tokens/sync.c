#include "services/ingest/tokens/sync.h"

#include "common/follow.h"
#include "common/ledger.h"

#include <stdatomic.h>

/* How long a start waits for a PostgreSQL that hangs, or that the materializer is still setting up. */
#define LEDGER_PATIENCE_MS 2000
/* The stream tells of each change at once. The ledger is a second opinion, unless the stream is away. */
#define LEDGER_INTERVAL (30 * G_TIME_SPAN_SECOND)
#define RETRY_INTERVAL (G_TIME_SPAN_SECOND / 2)
#define FIRST_RETRY_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

static LsKeyring *keyring;
static atomic_bool stream_read;
static atomic_bool out_of_patience;
static atomic_bool ledger_read;

static void on_stream_events(const GPtrArray *events, bool whole)
{
    if (!whole) {
        ls_keyring_hear(keyring, events);
        return;
    }
    ls_keyring_learn(keyring, events);
    stream_read = true;
}

static bool read_ledger(void)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_READ_ONLY);
    g_autoptr(PGresult) rows = ls_db_run(db, "services/ingest/tokens/list-events", LS_NO_PARAMS, NULL);
    g_autoptr(PGresult) now = rows ? ls_db_run(db, "services/ingest/tokens/now", LS_NO_PARAMS, NULL) : NULL;
    if (!now)
        return false;
    ls_keyring_set_clock(keyring, ls_db_time(now, 0, 0));
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    ls_keyring_learn(keyring, events);
    ledger_read = true;
    return true;
}

static void *watch_ledger(void *stream)
{
    for (gint64 due = 0;; g_usleep(ledger_read || out_of_patience ? RETRY_INTERVAL : FIRST_RETRY_INTERVAL)) {
        if (g_get_monotonic_time() >= due || !ls_stream_is_ready(stream))
            due = read_ledger() ? g_get_monotonic_time() + LEDGER_INTERVAL : 0;
    }
    return NULL;
}

static gboolean stop_waiting_for_ledger(void *unused)
{
    out_of_patience = true;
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
    return stream_read && (ledger_read || out_of_patience);
}

bool ls_token_sync_has_read_ledger(void)
{
    return ledger_read;
}
