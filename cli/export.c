/* lifestream export */
#include "cli/client.h"
#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    CURL *curl;
    FILE *file;
    GString *problem; /* the body of an answer that is no export */
    int write_error;
} Download;

static const char *format_for(const char *path)
{
    static const char *const by_suffix[][2] = {
        { ".html", "html" }, { ".htm", "html" }, { ".csv", "csv" }, { ".zip", "markdown" }
    };
    for (size_t i = 0; path && i < G_N_ELEMENTS(by_suffix); i++)
        if (g_str_has_suffix(path, by_suffix[i][0]))
            return by_suffix[i][1];
    return "jsonl";
}

static size_t on_bytes(char *bytes, size_t one, size_t length, void *data)
{
    Download *download = data;
    long status = 0;
    curl_easy_getinfo(download->curl, CURLINFO_RESPONSE_CODE, &status);
    if (status != 200)
        g_string_append_len(download->problem, bytes, (gssize)length);
    else if (fwrite(bytes, 1, length, download->file) != length)
        download->write_error = errno;
    return download->write_error ? 0 : length;
}

static bool download_to(FILE *file, const char *path, GError **error)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Download download = { ls_client_prepare("GET", path), file, body };
    curl_easy_setopt(download.curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(download.curl, CURLOPT_WRITEDATA, &download);
    g_autoptr(GError) failure = NULL;
    json_decref(ls_client_perform(&failure));
    if (download.write_error || fflush(file) != 0)
        return ls_fail(error, LS_ERROR_FAILED, "cannot write the export: %s",
                       g_strerror(download.write_error ? download.write_error : errno));
    g_autoptr(json_t) problem = json_loadb(body->str, body->len, 0, NULL);
    const char *detail = ls_json_text(problem, "detail");
    return !failure || ls_fail(error, failure->code, "%s", detail ? detail : failure->message);
}

/* An earlier export under that name stays until this one is whole. A device or a pipe is only written to. */
static bool download_to_file(const char *name, const char *path, GError **error)
{
    struct stat status;
    bool in_place = lstat(name, &status) == 0 && !S_ISREG(status.st_mode);
    g_autofree char *partial = in_place ? NULL : g_strconcat(name, ".XXXXXX", NULL);
    int descriptor = in_place ? open(name, O_WRONLY | O_TRUNC | O_CLOEXEC)
                              : g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0600);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file)
        return ls_fail(error, LS_ERROR_FAILED, "cannot create %s: %s", name, g_strerror(errno));
    bool whole = download_to(file, path, error);
    if (whole && partial && (fsync(fileno(file)) != 0 || rename(partial, name) != 0))
        whole = ls_fail(error, LS_ERROR_FAILED, "cannot write %s: %s", name, g_strerror(errno));
    fclose(file);
    if (!whole && partial)
        unlink(partial);
    return whole;
}

int ls_command_export(int argc, char **argv)
{
    g_autofree char *format = NULL;
    g_autofree char *output = NULL;
    g_autofree char *query = NULL;
    const GOptionEntry options[] = {
        { "format", 'f', 0, G_OPTION_ARG_STRING, &format,
          "jsonl, html, csv or markdown (a ZIP); else by the file's name, or jsonl", "NAME" },
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write here, not to standard output", "FILE" },
        { "search", 's', 0, G_OPTION_ARG_STRING, &query, "Only the links that this finds", "QUERY" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    /* Titles come from strangers, and an export holds them as they are. */
    if (!output && isatty(STDOUT_FILENO))
        return ls_command_misuse("name a file with --output, or redirect standard output");
    g_autoptr(GString) path = g_string_new("/v1/export");
    ls_path_add(path, "format", format ? format : format_for(output));
    ls_path_add(path, "q", query);
    g_autoptr(GError) error = NULL;
    bool done = ls_client_open(arguments, &error) && (output ? download_to_file(output, path->str, &error)
                                                             : download_to(stdout, path->str, &error));
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
