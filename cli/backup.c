/* lifestream backup */
#include "cli/backup.h"

#include "cli/backup-folder.h"
#include "cli/client.h"
#include "cli/download.h"
#include "cli/print.h"
#include "common/error.h"
#include "subjects/any/events.h"

#define STALL_SECONDS 300L

GMappedFile *ls_backup_map(const char *path, LsBackupReader *reader, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file &&
        ls_backup_open(reader, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error))
        return g_steal_pointer(&file);
    return NULL;
}

static bool count_records(const char *path, void *records, GError **error)
{
    LsBackupReader reader = { 0 };
    g_autoptr(GMappedFile) file = ls_backup_map(path, &reader, error);
    *(guint64 *)records = reader.count;
    return file != NULL;
}

/* The log is where `status` can find it, whichever machine or container took the backup. */
static void record_in_log(const char *path, guint64 records)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *file = g_utf8_make_valid(absolute, -1);
    json_t *event =
        json_pack("{s:s, s:s, s:s, s:{s:s, s:I}}", "event_type", ls_backup_finished.name, "subject_id",
                  "backup:log", "source", "backup", "payload", "file", file, "records", (json_int_t)records);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) receipt = ls_client_call("POST", "/v1/events", event, &error);
    if (receipt)
        return;
    g_prefix_error(&error, "the backup is good, but `status` will not show it: ");
    ls_command_fail(error);
}

bool ls_backup_download(const char *path, guint64 *records, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ls_fail(error, LS_ERROR_INVALID, "%s is not a plain file", path);
    CURL *curl = ls_client_prepare("GET", "/v1/backup");
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    if (!ls_download_whole(path, count_records, records, error))
        return false;
    record_in_log(path, *records);
    return true;
}

/* Returns the file that it wrote. */
static char *take_backup(const char *place, guint64 *records, GError **error)
{
    if (g_file_test(place, G_FILE_TEST_IS_DIR) || g_str_has_suffix(place, "/"))
        return ls_backup_folder_add(place, records, error);
    return ls_backup_download(place, records, error) ? g_strdup(place) : NULL;
}

int ls_command_backup(int argc, char **argv)
{
    gboolean repeat = FALSE;
    const GOptionEntry options[] = {
        { "repeat", 0, 0, G_OPTION_ARG_NONE, &repeat, "Stay, and add to FOLDER whenever a backup is due",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    if (repeat)
        ls_backup_folder_tend(arguments->words[0]);

    guint64 records = 0;
    g_autofree char *written = take_backup(arguments->words[0], &records, &error);
    if (!written)
        return ls_command_fail(error);
    g_autofree char *path = g_utf8_make_valid(written, -1);
    g_autoptr(json_t) result = json_pack("{s:s, s:I}", "file", path, "records", (json_int_t)records);
    ls_print_answer(arguments->json, result,
                    "%s holds %" G_GUINT64_FORMAT " records, and its checksum is right.", path, records);
    return LS_EXIT_OK;
}
