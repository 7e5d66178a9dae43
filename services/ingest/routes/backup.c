/* The whole log out to a file, and back in. */
#include "common/backup.h"
#include "common/error.h"
#include "query/history/log.h"
#include "recovery/recovery.h"
#include "services/ingest/auth.h"
#include "services/ingest/outflow.h"
#include "services/ingest/routes.h"
#include "subjects/token/events.h"

#define READ_EVENTS 200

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
    bool whole = write_events(&backup, ls_token_revoked.name) && write_events(&backup, NULL) &&
                 ls_log_check_whole(backup.db, NULL);
    if (whole)
        ls_backup_finish(writer);
    ls_outflow_end(backup.flow, whole && flush(&backup));
    return true;
}

static GMappedFile *open_body(const LsRequest *request, LsBackupReader *backup, GError **error)
{
    if (request->spool < 0) {
        ls_fail(error, LS_ERROR_INVALID, "the body must be a backup");
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(request->spool, FALSE, error);
    if (file &&
        ls_backup_open(backup, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error))
        return g_steal_pointer(&file);
    return NULL;
}

static LsRecovery recovery_for(const LsRequest *request)
{
    return (LsRecovery){ request->db, ls_service_stream(request->service), ls_auth_keyring() };
}

/* Takes @effects, which may be NULL. */
static bool reply_counts(LsRequest *request, LsBackupReader backup, gint64 added, json_t *effects)
{
    return ls_reply_found(request, json_pack("{s:I, s:I, s:o*}", "records", (json_int_t)backup.count, "added",
                                             (json_int_t)added, "effects", effects));
}

static bool plan_recovery(LsRequest *request, GError **error)
{
    const LsRecovery recovery = recovery_for(request);
    LsBackupReader backup;
    gint64 added = 0;
    g_autoptr(GMappedFile) file = open_body(request, &backup, error);
    json_t *effects = file ? ls_recovery_plan(&recovery, backup, &added, error) : NULL;
    return effects && reply_counts(request, backup, added, effects);
}

static bool check_harmless(const LsRecovery *recovery, LsBackupReader backup, GError **error)
{
    g_autoptr(json_t) effects = ls_recovery_plan(recovery, backup, &(gint64){ 0 }, error);
    return effects && (json_array_size(effects) == 0 ||
                       ls_fail(error, LS_ERROR_CONFLICT,
                               "confirm: this backup would erase or publish something, or change who has "
                               "access; POST /v1/recover/plan lists what, and confirm=true loads it"));
}

static bool recover(LsRequest *request, GError **error)
{
    bool confirm = false, more = false;
    if (!ls_request_flag(request, "confirm", &confirm, error) ||
        !ls_request_flag(request, "more", &more, error))
        return false;
    const LsRecovery recovery = recovery_for(request);
    LsBackupReader backup;
    gint64 added = 0;
    g_autoptr(GMappedFile) file = open_body(request, &backup, error);
    return file && (confirm || check_harmless(&recovery, backup, error)) &&
           ls_recovery_load(&recovery, backup, more, &added, error) &&
           reply_counts(request, backup, added, NULL);
}

const LsRoute ls_backup_routes[] = {
    { "GET", "/v1/backup", LS_NEEDS_OWNER, LS_RUNS_LONG, 0, get_backup },
    { "POST", "/v1/recover", LS_NEEDS_OWNER, LS_RUNS_LONG, 1024 * LS_MIB, recover },
    { "POST", "/v1/recover/plan", LS_NEEDS_OWNER, LS_RUNS_LONG, 1024 * LS_MIB, plan_recovery },
    { 0 },
};
