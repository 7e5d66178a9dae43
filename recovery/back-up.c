#include "query/history/log.h"
#include "recovery/recovery.h"
#include "subjects/token/events.h"

#define READ_EVENTS 200

typedef struct {
    LsDb *db;
    bool (*send)(const char *bytes, size_t length, void *data);
    void *data;
    GString *buffer;
    LsBackupWriter *writer;
    gint64 end;
} Backup;

static bool flush(Backup *backup)
{
    bool sent = backup->send(backup->buffer->str, backup->buffer->len, backup->data);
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

bool ls_recovery_back_up(LsDb *db, gint64 end, bool (*send)(const char *bytes, size_t length, void *data),
                         void *data)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    g_autoptr(LsBackupWriter) writer = ls_backup_writer_new(buffer);
    Backup backup = { db, send, data, buffer, writer, end };
    /* Revocations go first as well as in their place, so that no part of the file shows a revoked token as
     * good. */
    if (!write_events(&backup, ls_token_revoked.name) || !write_events(&backup, NULL) ||
        !ls_log_check_whole(db, NULL))
        return false;
    ls_backup_finish(writer);
    return flush(&backup);
}
