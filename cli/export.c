/* lifestream export */
#include "cli/client.h"
#include "cli/download.h"
#include "cli/export-folder.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "cli/up/data-dir.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* NULL if the name of the file promises a format that we do not write. */
static const char *format_for(const char *path)
{
    static const char *const by_suffix[][2] = {
        { ".jsonl", "jsonl" }, { ".ndjson", "jsonl" }, { ".html", "html" }, { ".htm", "html" },
        { ".csv", "csv" },     { ".zip", "markdown" }, { ".epub", "epub" },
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

static int export_to_folder(const char *path, const char *folder, bool json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) report = ls_export_to_folder(path, folder, &error);
    if (!report)
        return ls_command_fail(error);
    ls_print_answer(json, report, "%ld written, %ld unchanged", ls_json_int(report, "written"),
                    ls_json_int(report, "unchanged"));
    if (json)
        return LS_EXIT_OK;
    if (ls_json_int(report, "moved") > 0)
        ls_print("%ld moved to .trash/lifestream, since the export no longer has them",
                 ls_json_int(report, "moved"));
    if (ls_json_int(report, "missing_files") > 0)
        ls_print("%ld files are missing on the server; `lifestream doctor` checks its store",
                 ls_json_int(report, "missing_files"));
    const json_t *edited = json_object_get(report, "edited");
    for (size_t i = 0; i < json_array_size(edited); i++)
        ls_print("Left as you edited it: %s", json_string_value(json_array_get(edited, i)));
    return LS_EXIT_OK;
}

int ls_verb_export(int argc, char **argv)
{
    g_autofree char *format = NULL;
    g_autofree char *output = NULL;
    g_autofree char *query = NULL;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        { "format", 'f', 0, G_OPTION_ARG_STRING, &format,
          "jsonl, html, csv, epub or markdown (a ZIP); else by the file's name, or jsonl", "NAME" },
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write here, not to standard output", "FILE" },
        { "to", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Keep this folder of Markdown up to date", "FOLDER" },
        { "search", 's', 0, G_OPTION_ARG_STRING, &query, "Only the links that this finds", "QUERY" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (folder && (output || (format && !g_str_equal(format, "markdown"))))
        return ls_command_misuse("--to writes a folder of Markdown, and takes no --output or --format");
    if (arguments->count > 0 && (query || folder))
        return ls_command_misuse("name a link or give %s, not both", query ? "--search" : "--to");
    /* Titles come from strangers, and an export holds them as they are. */
    if (!output && !folder && isatty(STDOUT_FILENO))
        return ls_command_misuse("name a file with --output, or redirect standard output");
    const char *chosen = folder ? "folder" : format ? format : format_for(output);
    if (!chosen)
        return ls_command_misuse(
            "the file's name ends in no format that lifestream writes: end it in .jsonl, "
            ".html, .csv, .epub or .zip (Markdown), or give --format");
    g_autoptr(GString) path = g_string_new("/v1/export");
    ls_path_add(path, "format", chosen);
    ls_path_add(path, "q", query);
    g_autoptr(GError) error = NULL;
    g_autofree char *link = ls_client_open(arguments, &error) && arguments->count > 0
                                ? ls_link_argument(arguments->words[0], &error)
                                : NULL;
    if (error)
        return ls_command_fail(error);
    ls_path_add(path, "link", link);
    if (folder)
        return export_to_folder(path->str, folder, arguments->json);
    ls_client_prepare("GET", path->str);
    bool done = output ? download_to(output, &error) : ls_client_download(stdout, &error);
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
