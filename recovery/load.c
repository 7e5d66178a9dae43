/* Publishing a backup's missing events, while the agents wait. */
#include "common/error.h"
#include "recovery/files.h"
#include "recovery/internal.h"

#define LOAD_EVENTS 1000
/* If a recovery breaks off, the agents wait this long for it to be run again. */
#define HOLD_SECONDS 600
#define HOLD_RENEWAL (60 * G_TIME_SPAN_SECOND)
#define HOLD_LIMIT (15 * G_TIME_SPAN_SECOND)
#define LEDGER_LIMIT (60 * G_TIME_SPAN_SECOND)
#define LEDGER_PAUSE (10 * G_TIME_SPAN_MILLISECOND)

static bool hold_agents(LsStream *stream, int seconds, GError **error)
{
    g_autoptr(json_t) request = json_pack("{s:i}", "seconds", seconds);
    g_autoptr(json_t) answer = ls_stream_request(stream, LS_HOLD_SUBJECT, request, HOLD_LIMIT, error);
    g_prefix_error(error, "asking the materializer: ");
    return answer != NULL;
}

static bool await_ledger(LsDb *db, GPtrArray *events, GError **error)
{
    for (gint64 deadline = g_get_monotonic_time() + LEDGER_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(LEDGER_PAUSE))
        if (ls_recovery_keep_missing(db, events, NULL) && events->len == 0)
            return true;
    return ls_fail(error, LS_ERROR_TRANSIENT, "the ledger is not taking the events");
}

static guint batch_length(const GArray *records, guint from)
{
    guint count = 0;
    for (size_t bytes = 0;
         from + count < records->len && count < LOAD_EVENTS && bytes < LS_BACKUP_PART_BYTES;)
        bytes += g_array_index(records, LsBackupRecord, from + count++).length;
    return count;
}

/* The keyring would hear of these from the stream, but the next batch may be quicker. */
static bool publish(const LsRecovery *recovery, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) revocations = ls_recovery_settle_names(recovery->keyring, events, error);
    if (!revocations || !ls_stream_publish_all(recovery->stream, revocations, error))
        return false;
    ls_keyring_learn(recovery->keyring, revocations);
    if (!ls_stream_recover_all(recovery->stream, events, false, error))
        return false;
    ls_keyring_learn(recovery->keyring, events);
    return true;
}

/* Each batch is published while the materializer stores the one before. */
bool ls_recovery_load(const LsRecovery *recovery, LsBackupReader backup, bool more, gint64 *added,
                      GError **error)
{
    g_autoptr(GArray) records = ls_backup_order(backup, error);
    if (!records)
        return false;
    g_autoptr(GPtrArray) earlier = ls_events_new();
    gint64 held_at = 0;
    for (guint from = 0, count; (count = batch_length(records, from)) > 0; from += count) {
        if (from == 0 || g_get_monotonic_time() - held_at > HOLD_RENEWAL) {
            held_at = g_get_monotonic_time();
            if (!hold_agents(recovery->stream, HOLD_SECONDS, error))
                return false;
        }
        g_autoptr(GPtrArray) events = ls_recovery_read_missing(
            recovery->db, &g_array_index(records, LsBackupRecord, from), count, error);
        if (!events || !publish(recovery, events, error) || !await_ledger(recovery->db, earlier, error))
            return false;
        *added += events->len;
        g_ptr_array_extend_and_steal(earlier, g_steal_pointer(&events));
    }
    return await_ledger(recovery->db, earlier, error) &&
           ls_recovery_load_files(recovery->db, backup, error) &&
           hold_agents(recovery->stream, more ? HOLD_SECONDS : 0, error);
}
