/* lifestream backup */
#include "cli/backup/backup.h"

#include "cli/backup/folder.h"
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

static bool complete(const char *path, void *data, GError **error)
{
    LsBackupTaken *taken = data;
    LsBackupReader reader = { 0 };
    g_autoptr(GMappedFile) file = ls_backup_map(path, &reader, error);
    if (!file)
        return false;
    taken->records = reader.count;
    if (taken->files_beside)
        return ls_backup_files_fetch(path, reader, &taken->files, error);
    taken->files = ls_backup_files_check(NULL, reader);
    return true;
}

void ls_backup_report_lost(LsFileCounts files, const char *advice)
{
    if (files.lost > 0)
        g_printerr("lifestream: the backup lacks %u of its %u files, or has them damaged; %s\n", files.lost,
                   files.named, advice);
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

bool ls_backup_download(const char *path, LsBackupTaken *taken, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return ls_fail(error, LS_ERROR_INVALID, "%s is not a plain file", path);
    CURL *curl = ls_client_prepare("GET", taken->files_beside ? "/v1/backup?files=false" : "/v1/backup");
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    if (!ls_download_whole(path, complete, taken, error))
        return false;
    ls_backup_report_lost(taken->files, "`lifestream doctor` says what is wrong with the store");
    record_in_log(path, taken->records);
    return true;
}

/* Returns the file that it wrote. */
static char *take_backup(const char *place, LsBackupTaken *taken, GError **error)
{
    if (g_file_test(place, G_FILE_TEST_IS_DIR) || g_str_has_suffix(place, "/"))
        return ls_backup_folder_add(place, taken, error);
    return ls_backup_download(place, taken, error) ? g_strdup(place) : NULL;
}

int ls_verb_backup(int argc, char **argv)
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

    LsBackupTaken taken = { 0 };
    g_autofree char *written = take_backup(arguments->words[0], &taken, &error);
    if (!written)
        return ls_command_fail(error);
    g_autofree char *path = g_utf8_make_valid(written, -1);
    g_autoptr(json_t) result =
        json_pack("{s:s, s:I, s:i, s:i}", "file", path, "records", (json_int_t)taken.records, "files",
                  (int)taken.files.named, "files_lost", (int)taken.files.lost);
    ls_print_answer(arguments->json, result,
                    "%s holds %" G_GUINT64_FORMAT " records, and its checksum is right.", path,
                    taken.records);
    guint kept = taken.files.named - taken.files.lost;
    if (!arguments->json && kept > 0 && taken.files_beside)
        ls_print("Its files are in " LS_BACKUP_FILES_FOLDER
                 " beside it: %u, with %u new. Keep the two together.",
                 kept, taken.files.copied);
    else if (!arguments->json && kept > 0)
        ls_print("Files in it: %u.", kept);
    return LS_EXIT_OK;
}
