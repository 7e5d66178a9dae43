#include "common/backup.h"

#include "common/error.h"
#include "common/id.h"

#include <openssl/evp.h>
#include <string.h>

#define MAGIC "lifestream-backup "
#define FIRST_LINE MAGIC "1\n"
#define LAST_WORD "sha256 "
#define LAST_LINE_BYTES (sizeof LAST_WORD + 64)
#define MAX_LINE_BYTES 64

struct LsBackupWriter {
    GString *out;
    EVP_MD_CTX *checksum;
};

static void emit(LsBackupWriter *writer, const void *bytes, size_t length)
{
    g_string_append_len(writer->out, bytes, (gssize)length);
    EVP_DigestUpdate(writer->checksum, bytes, length);
}

LsBackupWriter *ls_backup_writer_new(GString *out)
{
    LsBackupWriter *writer = g_new(LsBackupWriter, 1);
    *writer = (LsBackupWriter){ out, EVP_MD_CTX_new() };
    EVP_DigestInit(writer->checksum, EVP_sha256());
    emit(writer, FIRST_LINE, strlen(FIRST_LINE));
    return writer;
}

void ls_backup_writer_free(LsBackupWriter *writer)
{
    if (writer)
        EVP_MD_CTX_free(writer->checksum);
    g_free(writer);
}

void ls_backup_write(LsBackupWriter *writer, const LsBackupRecord *record)
{
    char line[MAX_LINE_BYTES];
    int length = g_snprintf(line, sizeof line, "%s %s %zu\n", ls_lane_name(record->lane),
                            ls_time_format(record->received_at).text, record->length);
    emit(writer, line, (size_t)length);
    emit(writer, record->bytes, record->length);
    emit(writer, "\n", 1);
}

void ls_backup_finish(LsBackupWriter *writer)
{
    guint8 hash[32];
    EVP_DigestFinal(writer->checksum, hash, NULL);
    g_string_append(writer->out, LAST_WORD);
    for (size_t i = 0; i < sizeof hash; i++)
        g_string_append_printf(writer->out, "%02x", hash[i]);
    g_string_append_c(writer->out, '\n');
}

bool ls_backup_read(LsBackupReader *reader, LsBackupRecord *record)
{
    const char *line_end = memchr(reader->at, '\n', MIN((size_t)(reader->end - reader->at), MAX_LINE_BYTES));
    if (!line_end)
        return false;
    g_autofree char *line = g_strndup(reader->at, (size_t)(line_end - reader->at));
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const char *bytes = line_end + 1;
    guint64 length;
    if (bytes == reader->end || g_strv_length(words) != 3 ||
        !ls_time_parse(words[1], &record->received_at, NULL) ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, (guint64)(reader->end - bytes - 1), &length, NULL))
        return false;
    record->lane = ls_lane_from_name(words[0]);
    record->bytes = bytes;
    record->length = length;
    reader->at = bytes + length + 1;
    return true;
}

static bool begins_with(const char *bytes, size_t length, const char *text)
{
    return length >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

bool ls_backup_open(LsBackupReader *reader, const char *bytes, size_t length, GError **error)
{
    if (!begins_with(bytes, length, MAGIC))
        return ls_fail(error, LS_ERROR_INVALID,
                       "not a lifestream backup (if it is compressed, unpack it first)");
    if (!begins_with(bytes, length, FIRST_LINE))
        return ls_fail(error, LS_ERROR_INVALID, "the backup is damaged, or was made by a newer lifestream");
    size_t summed = length - MIN(length, LAST_LINE_BYTES);
    if (summed < strlen(FIRST_LINE) || !begins_with(bytes + summed, LAST_LINE_BYTES, LAST_WORD))
        return ls_fail(error, LS_ERROR_INVALID, "the backup is cut short");
    if (!begins_with(bytes + summed + strlen(LAST_WORD), 64, ls_digest(bytes, summed).text))
        return ls_fail(error, LS_ERROR_INVALID, "the backup is damaged: its checksum does not match");

    *reader = (LsBackupReader){ bytes + strlen(FIRST_LINE), bytes + summed, 0 };
    LsBackupReader trial = *reader;
    for (LsBackupRecord record; ls_backup_read(&trial, &record);)
        reader->count++;
    return trial.at == trial.end ||
           ls_fail(error, LS_ERROR_INVALID, "record %" G_GUINT64_FORMAT " of the backup is malformed",
                   reader->count + 1);
}
