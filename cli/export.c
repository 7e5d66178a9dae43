/* lifestream export */
#include "cli/client.h"
#include "cli/download.h"
#include "cli/up/data-dir.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* NULL if the name of the file promises a format that we do not write. */
static const char *format_for(const char *path)
{
    static const char *const by_suffix[][2] = {
        { ".jsonl", "jsonl" }, { ".ndjson", "jsonl" }, { ".html", "html" },
        { ".htm", "html" },    { ".csv", "csv" },      { ".zip", "markdown" },
    };
    g_autofree char *name = g_path_get_basename(path ? path : "-");
    const char *suffix = strrchr(name + 1, '.');
    /* The end of "links.2026-03-01" names no format. */
    if (!suffix || !strpbrk(suffix, G_CSET_a_2_z G_CSET_A_2_Z))
        return "jsonl";
    for (size_t i = 0; i < G_N_ELEMENTS(by_suffix); i++)
        if (g_ascii_strcasecmp(suffix, by_suffix[i][0]) == 0)
            return by_suffix[i][1];
    return NULL;
}

/* A device, a pipe or a link is written to, and not replaced. */
static bool download_to(const char *name, GError **error)
{
    struct stat status;
    if (lstat(name, &status) != 0 || S_ISREG(status.st_mode))
        return ls_download_whole(name, NULL, NULL, error);
    FILE *file = fopen(name, "we");
    if (!file)
        return ls_fail_path(error, "open", name);
    bool whole = ls_client_download(file, error);
    fclose(file);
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
    const char *chosen = format ? format : format_for(output);
    if (!chosen)
        return ls_command_misuse(
            "the file's name ends in no format that lifestream writes: end it in .jsonl, "
            ".html, .csv or .zip (Markdown), or give --format");
    g_autoptr(GString) path = g_string_new("/v1/export");
    ls_path_add(path, "format", chosen);
    ls_path_add(path, "q", query);
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    ls_client_prepare("GET", path->str);
    bool done = output ? download_to(output, &error) : ls_client_download(stdout, &error);
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
