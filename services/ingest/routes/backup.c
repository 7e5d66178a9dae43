/* The whole log out to a file, and back in. */
#include "common/backup.h"
#include "common/error.h"
#include "common/ledger.h"
#include "query/history/log.h"
#include "services/ingest/outflow.h"
#include "services/ingest/routes.h"

#define READ_EVENTS 200
#define LOAD_EVENTS 1000
#define LOAD_BYTES (8 * LS_MIB)
/* If a recovery breaks off, the agents wait this long for it to be run again. */
#define HOLD_SECONDS 600
#define LEDGER_LIMIT (60 * G_TIME_SPAN_SECOND)
#define LEDGER_PAUSE (10 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    LsDb *db;
    LsOutflow *flow;
    GString *buffer;
    LsBackupWriter *writer;
    gint64 end;
} Backup;

static bool flush(Backup *backup)
{
    bool sent = ls_outflow_write(backup->flow, backup->buffer->str, backup->buffer->len);
    g_string_truncate(backup->buffer, 0);
    return sent;
}

static bool write_events(Backup *backup, const char *event_type)
{
    for (gint64 position = 0;;) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PGresult) rows = ls_log_read(backup->db, &(LsEventFilter){ .event_type = event_type },
                                               position, backup->end, READ_EVENTS, &error);
        if (!rows)
            g_warning("a backup broke off: %s", error->message);
        if (!rows || PQntuples(rows) == 0)
            return rows != NULL;
        for (int row = 0; row < PQntuples(rows); row++)
            ls_backup_write(backup->writer,
                            &(LsBackupRecord){ ls_lane_from_name(ls_db_text(rows, row, 1)),
                                               ls_db_time(rows, row, 2), PQgetvalue(rows, row, 0),
                                               (size_t)PQgetlength(rows, row, 0) });
        position = ls_log_row_position(rows, PQntuples(rows) - 1);
        if (!flush(backup))
            return false;
    }
}

static bool get_backup(LsRequest *request, GError **error)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    g_autoptr(LsBackupWriter) writer = ls_backup_writer_new(buffer);
    Backup backup = { .db = request->db, .buffer = buffer, .writer = writer };
    if (!ls_log_check_whole(backup.db, error) || !ls_log_position(backup.db, NULL, &backup.end, error))
        return false;

    /* Revocations go first as well as in their place, so that no part of the file shows a revoked token as
     * good. */
    backup.flow = ls_outflow_begin(request, "application/octet-stream", "lifestream.backup");
    bool whole = write_events(&backup, ls_event_type(LS_TOKEN_REVOKED)->name) &&
                 write_events(&backup, NULL) && ls_log_check_whole(backup.db, NULL);
    if (whole)
        ls_backup_finish(writer);
    ls_outflow_end(backup.flow, whole && flush(&backup));
    return true;
}

static bool hold_agents(LsStream *stream, int seconds, GError **error)
{
    g_autoptr(json_t) request = json_pack("{s:i}", "seconds", seconds);
    g_autoptr(json_t) answer = ls_stream_request(stream, LS_HOLD_SUBJECT, request, LEDGER_LIMIT, error);
    g_prefix_error(error, "asking the materializer: ");
    return answer != NULL;
}

/* Leaves in @events those that the ledger does not know. */
static bool keep_missing(LsDb *db, GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(ids, (char *)((LsEvent *)events->pdata[i])->id);
    g_autofree LsFate *fates = ls_ledger_fates(db, ids, error);
    for (guint i = events->len; fates && i-- > 0;)
        if (fates[i] != LS_FATE_UNKNOWN)
            g_ptr_array_remove_index(events, i);
    return fates != NULL;
}

static bool await_ledger(LsDb *db, GPtrArray *events, GError **error)
{
    for (gint64 deadline = g_get_monotonic_time() + LEDGER_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(LEDGER_PAUSE))
        if (keep_missing(db, events, NULL) && events->len == 0)
            return true;
    return ls_fail(error, LS_ERROR_TRANSIENT, "the ledger is not taking the events; run the recovery again");
}

static GPtrArray *read_events(LsBackupReader *reader, GError **error)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    LsBackupRecord record;
    for (size_t bytes = 0; events->len < LOAD_EVENTS && bytes < LOAD_BYTES && ls_backup_read(reader, &record);
         bytes += record.length) {
        LsEvent *event = ls_event_parse(record.bytes, record.length, record.lane, record.received_at, error);
        if (!event) {
            g_prefix_error(error, "the backup holds an event that cannot be read: ");
            return NULL;
        }
        g_ptr_array_add(events, event);
    }
    return g_steal_pointer(&events);
}

/* Each batch is published while the materializer stores the one before. */
static bool load(LsRequest *request, LsBackupReader *reader, json_int_t *added, GError **error)
{
    LsStream *stream = ls_service_stream(request->service);
    g_autoptr(GPtrArray) earlier = ls_events_new();
    for (gint64 held_at = 0; reader->at < reader->end;) {
        if (g_get_monotonic_time() - held_at > LEDGER_LIMIT || held_at == 0) {
            held_at = g_get_monotonic_time();
            if (!hold_agents(stream, HOLD_SECONDS, error))
                return false;
        }
        g_autoptr(GPtrArray) events = read_events(reader, error);
        if (!events || !keep_missing(request->db, events, error) ||
            !ls_stream_recover_all(stream, events, error) || !await_ledger(request->db, earlier, error))
            return false;
        *added += events->len;
        g_ptr_array_extend_and_steal(earlier, g_steal_pointer(&events));
    }
    return await_ledger(request->db, earlier, error);
}

static bool recover(LsRequest *request, GError **error)
{
    bool more = false;
    if (!ls_request_flag(request, "more", &more, error))
        return false;
    if (request->spool < 0)
        return ls_fail(error, LS_ERROR_INVALID, "the body must be a backup");
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(request->spool, FALSE, error);
    LsBackupReader reader;
    json_int_t added = 0;
    if (!file ||
        !ls_backup_open(&reader, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error) ||
        !load(request, &reader, &added, error))
        return false;
    return (more || hold_agents(ls_service_stream(request->service), 0, error)) &&
           ls_reply_found(request,
                          json_pack("{s:I, s:I}", "records", (json_int_t)reader.count, "added", added));
}

const LsRoute ls_backup_routes[] = {
    { "GET", "/v1/backup", LS_NEEDS_OWNER, LS_RUNS_LONG, 0, get_backup },
    { "POST", "/v1/recover", LS_NEEDS_OWNER, LS_RUNS_LONG, 1024 * LS_MIB, recover },
    { 0 },
};
