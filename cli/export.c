/* lifestream export */
#include "cli/client.h"
#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool download_to(FILE *file, const char *path, GError **error)
{
    ls_client_prepare("GET", path);
    return ls_client_download(file, error) &&
           (fflush(file) == 0 || ls_fail(error, LS_ERROR_FAILED, "writing the file: %s", g_strerror(errno)));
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
