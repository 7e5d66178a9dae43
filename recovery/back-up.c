#include "common/error.h"
#include "files/place.h"
#include "query/history/log.h"
#include "recovery/files.h"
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
    guint64 owed; /* bytes of the file that is being written */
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

static bool add_bytes(const void *bytes, size_t length, void *data, GError **error)
{
    Backup *backup = data;
    length = MIN(length, backup->owed);
    backup->owed -= length;
    ls_backup_add_bytes(backup->writer, bytes, length);
    return flush(backup) || ls_fail(error, LS_ERROR_TRANSIENT, "the client has gone");
}

static bool ends_backup(GError **failure, GError **error)
{
    if (!g_error_matches(*failure, LS_ERROR, LS_ERROR_TRANSIENT))
        return false;
    g_propagate_error(error, g_steal_pointer(failure));
    return true;
}

/* One that cannot be read must not cost the backup. It is left out, or filled up if it has been begun, and
 * whoever reads the backup sees that by its name. */
static bool write_file(const LsNamedFile *file, void *data, GError **error)
{
    Backup *backup = data;
    g_autoptr(GError) failure = NULL;
    LsPlace *place = ls_files_place(NULL);
    LsKey key = ls_file_key(file->sha256);
    LsObject object;
    if (!place || !place->stat(place, key.text, &object, &failure))
        return !ends_backup(&failure, error);
    ls_backup_begin_file(backup->writer, file->sha256, backup->owed = object.size);
    place->read(place, key.text, 0, G_MAXUINT64, add_bytes, backup, &failure);
    if (ends_backup(&failure, error))
        return false;
    static const char zeros[4096];
    while (backup->owed > 0)
        if (!add_bytes(zeros, sizeof zeros, backup, error))
            return false;
    ls_backup_end_file(backup->writer);
    return true;
}

static bool write_files(Backup *backup)
{
    g_autoptr(GError) error = NULL;
    if (!ls_named_files_each(backup->db, NULL, write_file, backup, &error))
        g_warning("a backup broke off: %s", error->message);
    return !error;
}

bool ls_recovery_back_up(LsDb *db, gint64 end, bool files,
                         bool (*send)(const char *bytes, size_t length, void *data), void *data)
{
    if (files && !ls_named_files_exist(db, NULL, &files, NULL))
        return false;
    g_autoptr(GString) buffer = g_string_new(NULL);
    g_autoptr(LsBackupWriter) writer =
        files ? ls_backup_writer_new_with_files(buffer) : ls_backup_writer_new(buffer);
    Backup backup = { db, send, data, buffer, writer, end };
    /* Revocations go first as well as in their place, so that no part of the file shows a revoked token as
     * good. */
    if (!write_events(&backup, ls_token_revoked.name) || !write_events(&backup, NULL) ||
        (files && !write_files(&backup)) || !ls_log_check_whole(db, NULL))
        return false;
    ls_backup_finish(writer);
    return flush(&backup);
}
