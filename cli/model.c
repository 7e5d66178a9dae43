/* lifestream model get: downloads the built-in model from the Hugging Face hub. A file gets its name only
 * once it is whole and has its pinned checksum, so neither the hub nor a mirror has to be trusted. */
#include "cli/command.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "cli/up/services.h"
#include "common/config.h"
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "meaning/files.h"
#include "meaning/provider.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define HUB "https://huggingface.co"
#define CONNECT_SECONDS 10L
#define STALL_SECONDS 60L
#define MOST_REDIRECTS 10L
#define MEGABYTE 1000000

typedef struct {
    const LsModelFile *file;
    FILE *out;
    gint64 received;
} Download;

static size_t receive(char *bytes, size_t size, size_t count, void *data)
{
    Download *download = data;
    gint64 megabytes_before = download->received / MEGABYTE;
    download->received += (gint64)count;
    if (download->received > download->file->size)
        return 0;
    if (download->received / MEGABYTE > megabytes_before) {
        g_autofree char *progress = g_strdup_printf("%s: %d%%", download->file->name,
                                                    (int)(100 * download->received / download->file->size));
        ls_print_progress(progress);
    }
    return fwrite(bytes, 1, count, download->out);
}

/* A file that is too long is cut off without an error here, and then fails its checksum. */
static bool transfer(Download *download, GError **error)
{
    g_autofree char *path = g_strconcat(LS_MODEL_REPOSITORY "/resolve/main/", download->file->name, NULL);
    g_autofree char *url = ls_provider_url(ls_text_or(g_getenv("HF_ENDPOINT"), HUB), path);
    char reason[CURL_ERROR_SIZE] = "";
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "lifestream/" LS_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, download);
    CURLcode result = curl_easy_perform(curl);
    ls_print_progress(NULL);
    return result == CURLE_OK || download->received > download->file->size ||
           ls_fail(error, LS_ERROR_TRANSIENT,
                   "cannot download %s: %s; HF_ENDPOINT can name a mirror of the hub", download->file->name,
                   ferror(download->out) ? "it cannot be written" : reason);
}

static bool fill(const LsModelFile *file, FILE *out, const char *path, GError **error)
{
    Download download = { file, out };
    if (!transfer(&download, error))
        return false;
    if (fflush(out) != 0 || fsync(fileno(out)) != 0)
        return ls_fail_path(error, "write", path);
    return (download.received == file->size && ls_model_file_matches(file, fileno(out))) ||
           ls_fail(error, LS_ERROR_FAILED, "the %s that came is not the expected one, so it was not kept",
                   file->name);
}

/* The partial file has a fixed name, so that what a killed download leaves is overwritten by the next. */
static bool download_file(const LsModelFile *file, const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, file->name, NULL);
    g_autofree char *partial = g_strconcat(path, ".partial", NULL);
    FILE *out = fopen(partial, "w+e");
    if (!out)
        return ls_fail_path(error, "create", partial);
    g_autofree char *size = g_format_size((guint64)file->size);
    g_printerr("Downloading " LS_MODEL_NAME "'s %s (%s)\n", file->name, size);
    bool whole = fill(file, out, partial, error) &&
                 (rename(partial, path) == 0 || ls_fail_path(error, "replace", path));
    fclose(out);
    if (!whole)
        unlink(partial);
    return whole;
}

static bool is_right(const LsModelFile *file, const char *dir)
{
    int fd = ls_model_file_open(file, dir, NULL);
    return fd >= 0 && close(fd) == 0;
}

/* Until the process ends. */
static bool lock_folder(const char *dir, GError **error)
{
    int fd = g_mkdir_with_parents(dir, 0755) == 0 ? open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0)
        return ls_fail_path(error, "create", dir);
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return true;
    g_printerr("Waiting for another download of the model\n");
    return flock(fd, LOCK_EX) == 0 || ls_fail_path(error, "lock", dir);
}

static char *choose_folder(const char *data_dir, GError **error)
{
    /* As private as `up` would make it. */
    if (ls_setting("LIFESTREAM_MODEL_DIR") || g_mkdir_with_parents(data_dir, 0700) == 0)
        return ls_service_folder("LIFESTREAM_MODEL_DIR", data_dir);
    ls_fail_path(error, "create", data_dir);
    return NULL;
}

static bool get_model(const LsArguments *arguments, GError **error)
{
    if (ls_setting("LIFESTREAM_EMBED_URL")) {
        g_autoptr(json_t) answer = json_pack("{s:n, s:n, s:b}", "model", "folder", "downloaded", false);
        ls_print_answer(arguments->json, answer,
                        "LIFESTREAM_EMBED_URL is set, so there is nothing to download");
        return true;
    }
    g_autofree char *dir = choose_folder(arguments->data_dir, error);
    if (!dir || !lock_folder(dir, error))
        return false;
    bool downloaded = false;
    for (const LsModelFile *file = ls_model_files; file < ls_model_files + LS_MODEL_FILES; file++) {
        if (is_right(file, dir))
            continue;
        if (!download_file(file, dir, error))
            return false;
        downloaded = true;
    }
    g_autofree char *folder = g_filename_display_name(dir);
    g_autoptr(json_t) answer =
        json_pack("{s:s, s:s, s:b}", "model", LS_MODEL_NAME, "folder", folder, "downloaded", downloaded);
    ls_print_answer(arguments->json, answer, LS_MODEL_NAME " is %s in %s", downloaded ? "now" : "already",
                    folder);
    return true;
}

int ls_verb_model(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    if (!g_str_equal(arguments->words[0], "get"))
        return ls_command_misuse("model takes get");
    g_autoptr(GError) error = NULL;
    return ls_settings_load_dir(arguments->data_dir, &error) && get_model(arguments, &error)
               ? LS_EXIT_OK
               : ls_command_fail(error);
}
