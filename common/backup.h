/* The backup file: the whole log, perhaps with its files, checksummed. docs/recovery.md describes the format.
 */
#pragma once

#include "common/event.h"
#include "common/id.h"

typedef struct LsBackupWriter LsBackupWriter;

/* Appends to @out, which the caller may empty between calls. */
LsBackupWriter *ls_backup_writer_new(GString *out);
LsBackupWriter *ls_backup_writer_new_with_files(GString *out);
void ls_backup_writer_free(LsBackupWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsBackupWriter, ls_backup_writer_free)

typedef struct {
    LsLane lane;
    gint64 received_at;
    const void *bytes;
    size_t length;
} LsBackupRecord;

void ls_backup_write(LsBackupWriter *writer, const LsBackupRecord *record);

/* Files come after all the records. Exactly @length bytes must be added to each. */
void ls_backup_begin_file(LsBackupWriter *writer, const char *sha256, guint64 length);
void ls_backup_add_bytes(LsBackupWriter *writer, const void *bytes, size_t length);
void ls_backup_end_file(LsBackupWriter *writer);

void ls_backup_finish(LsBackupWriter *writer);

typedef struct {
    const char *at;
    const char *end; /* of the records */
    guint64 count;
    const char *files_at;
    const char *files_end;
} LsBackupReader;

/* Checks all of @bytes, which the reader then points into. */
bool ls_backup_open(LsBackupReader *reader, const char *bytes, size_t length, GError **error);

/* False after the last record. */
bool ls_backup_read(LsBackupReader *reader, LsBackupRecord *record);

typedef struct {
    LsDigest name; /* not checked against the bytes */
    const void *bytes;
    size_t length;
} LsBackupFile;

/* False after the last file. */
bool ls_backup_read_file(LsBackupReader *reader, LsBackupFile *file);
