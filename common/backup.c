#include "common/backup.h"

#include "common/error.h"
#include "common/event-files.h"

#include <openssl/evp.h>
#include <string.h>

#define MAGIC "lifestream-backup "
#define FIRST_LINE MAGIC "1\n"
#define FIRST_LINE_WITH_FILES MAGIC "2\n"
#define FILE_WORD "file"
#define LAST_WORD "sha256 "
#define LAST_LINE_BYTES (sizeof LAST_WORD + 64)
#define MAX_LINE_BYTES 96

struct LsBackupWriter {
    GString *out;
    EVP_MD_CTX *checksum;
};

static void emit(LsBackupWriter *writer, const void *bytes, size_t length)
{
    g_string_append_len(writer->out, bytes, (gssize)length);
    EVP_DigestUpdate(writer->checksum, bytes, length);
}

static LsBackupWriter *begin(GString *out, const char *first_line)
{
    LsBackupWriter *writer = g_new(LsBackupWriter, 1);
    *writer = (LsBackupWriter){ out, EVP_MD_CTX_new() };
    EVP_DigestInit(writer->checksum, EVP_sha256());
    emit(writer, first_line, strlen(first_line));
    return writer;
}

LsBackupWriter *ls_backup_writer_new(GString *out)
{
    return begin(out, FIRST_LINE);
}

LsBackupWriter *ls_backup_writer_new_with_files(GString *out)
{
    return begin(out, FIRST_LINE_WITH_FILES);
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

void ls_backup_begin_file(LsBackupWriter *writer, const char *sha256, guint64 length)
{
    g_autofree char *line = g_strdup_printf(FILE_WORD " %s %" G_GUINT64_FORMAT "\n", sha256, length);
    emit(writer, line, strlen(line));
}

void ls_backup_add_bytes(LsBackupWriter *writer, const void *bytes, size_t length)
{
    emit(writer, bytes, length);
}

void ls_backup_end_file(LsBackupWriter *writer)
{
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

/* The three words of the line at @at, of which the last is the @length of the @bytes that follow it; or NULL.
 */
static char **read_heading(const char *at, const char *end, const char **bytes, size_t *length)
{
    const char *line_end = memchr(at, '\n', MIN((size_t)(end - at), MAX_LINE_BYTES));
    if (!line_end)
        return NULL;
    g_autofree char *line = g_strndup(at, (size_t)(line_end - at));
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    *bytes = line_end + 1;
    guint64 number;
    if (*bytes == end || g_strv_length(words) != 3 ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, (guint64)(end - *bytes - 1), &number, NULL))
        return NULL;
    *length = number;
    return g_steal_pointer(&words);
}

bool ls_backup_read(LsBackupReader *reader, LsBackupRecord *record)
{
    const char *bytes;
    g_auto(GStrv) words = read_heading(reader->at, reader->end, &bytes, &record->length);
    if (!words || !ls_time_parse(words[1], &record->received_at, NULL))
        return false;
    record->lane = ls_lane_from_name(words[0]);
    record->bytes = bytes;
    reader->at = bytes + record->length + 1;
    return true;
}

bool ls_backup_read_file(LsBackupReader *reader, LsBackupFile *file)
{
    const char *bytes;
    g_auto(GStrv) words = read_heading(reader->files_at, reader->files_end, &bytes, &file->length);
    if (!words || !g_str_equal(words[0], FILE_WORD) || !ls_is_sha256(words[1]))
        return false;
    g_strlcpy(file->name.text, words[1], sizeof file->name.text);
    file->bytes = bytes;
    reader->files_at = bytes + file->length + 1;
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
    bool with_files = begins_with(bytes, length, FIRST_LINE_WITH_FILES);
    if (!with_files && !begins_with(bytes, length, FIRST_LINE))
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
    reader->end = reader->files_at = trial.files_at = trial.at;
    reader->files_end = trial.files_end = trial.end;
    for (LsBackupFile file; with_files && ls_backup_read_file(&trial, &file);)
        continue;
    return trial.files_at == trial.files_end ||
           ls_fail(error, LS_ERROR_INVALID, "record %" G_GUINT64_FORMAT " of the backup is malformed",
                   reader->count + 1);
}
