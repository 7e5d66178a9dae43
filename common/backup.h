/* The backup file: the whole log, checksummed. docs/recovery.md describes the format. */
#pragma once

#include "common/event.h"

typedef struct LsBackupWriter LsBackupWriter;

/* Appends to @out, which the caller may empty between calls. */
LsBackupWriter *ls_backup_writer_new(GString *out);
void ls_backup_writer_free(LsBackupWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsBackupWriter, ls_backup_writer_free)

typedef struct {
    LsLane lane;
    gint64 received_at;
    const void *bytes;
    size_t length;
} LsBackupRecord;

void ls_backup_write(LsBackupWriter *writer, const LsBackupRecord *record);
void ls_backup_finish(LsBackupWriter *writer);

typedef struct {
    const char *at;
    const char *end; /* of the records */
    guint64 count;
} LsBackupReader;

/* Checks all of @bytes, which the reader then points into. */
bool ls_backup_open(LsBackupReader *reader, const char *bytes, size_t length, GError **error);

/* False after the last record. */
bool ls_backup_read(LsBackupReader *reader, LsBackupRecord *record);
