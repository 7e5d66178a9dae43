/* lifestream import */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>

typedef struct {
    gboolean dry_run;
    gboolean no_fetch;
    gboolean no_folders;
    gboolean keep_visibility;
    gboolean verbose;
    char *tag;
    char *encoding;
    bool json;
} Options;

typedef struct {
    const Options *options;
    const char *name;
    json_t *ending; /* the line with the report or the error */
} Watch;

static int count(const json_t *object, const char *key)
{
    return (int)ls_json_int(object, key);
}

static void print_entry(const json_t *entry)
{
    g_autofree char *tags = ls_format_list(json_object_get(entry, "tags"), ", ");
    const char *detail = ls_text_or(ls_json_text(entry, "reason"), ls_json_text(entry, "title"));
    ls_print("%-9s  %s  %s%s%s%s", ls_json_text(entry, "outcome"),
             ls_text_or(ls_json_text(entry, "url"), "-"), ls_text_or(detail, ""), *tags ? "  [" : "", tags,
             *tags ? "]" : "");
}

static bool on_line(const char *text, size_t length, void *data)
{
    Watch *watch = data;
    g_autoptr(json_t) line = json_loadb(text, length, 0, NULL);
    const json_t *progress = json_object_get(line, "progress");
    const json_t *entry = json_object_get(line, "entry");
    if (progress) {
        g_autofree char *shown = g_strdup_printf("%s: %d%%, %d entries", watch->name,
                                                 count(progress, "percent"), count(progress, "entries"));
        ls_print_progress(shown);
    } else if (entry) {
        ls_print_progress(NULL);
        (watch->options->json ? ls_print_json : print_entry)(entry);
    } else if (!watch->ending) {
        watch->ending = g_steal_pointer(&line);
    }
    return true;
}

static GString *make_path(const Options *options, const char *name)
{
    GString *path = g_string_new("/v1/imports");
    ls_path_add(path, "stream", options->verbose ? "entries" : "progress");
    ls_path_add(path, "name", name);
    ls_path_add(path, "tag", options->tag);
    ls_path_add(path, "encoding", options->encoding);
    ls_path_add(path, "dry_run", options->dry_run ? "true" : NULL);
    ls_path_add(path, "fetch", options->no_fetch ? "false" : NULL);
    ls_path_add(path, "folders", options->no_folders ? "false" : NULL);
    ls_path_add(path, "keep_visibility", options->keep_visibility ? "true" : NULL);
    return path;
}

static json_t *upload(const Options *options, const char *file_name, const char *name, GError **error)
{
    g_autoptr(GString) path = make_path(options, name);
    Watch watch = { options, name };
    bool answered = ls_client_upload_for_lines(path->str, file_name, on_line, &watch, error);
    ls_print_progress(NULL);
    g_autoptr(json_t) ending = watch.ending;
    json_t *report = answered ? json_object_get(ending, "report") : NULL;
    if (answered && !report)
        ls_fail(error, LS_ERROR_FAILED, "%s; importing the file again adds what is missing",
                ls_text_or(ls_json_text(json_object_get(ending, "error"), "detail"),
                           "the server sent no report"));
    return json_incref(report);
}

static void print_problems(const char *label, const json_t *problems, int total)
{
    size_t i;
    const json_t *problem;
    json_array_foreach (problems, i, problem) {
        const char *file = ls_json_text(problem, "file");
        const char *url = ls_json_text(problem, "url");
        g_autoptr(GString) place = g_string_new(file);
        if (count(problem, "line") > 0)
            g_string_append_printf(place, "%sline %d", file ? ", " : "", count(problem, "line"));
        ls_print("  %s %s: %s%s%s%s", label, place->str, ls_json_text(problem, "reason"), url ? " (" : "",
                 ls_text_or(url, ""), url ? ")" : "");
    }
    if (total > (int)i)
        ls_print("  and %d more, which --verbose lists", total - (int)i);
}

static void print_left_out(json_t *left_out)
{
    const char *key;
    const json_t *names;
    json_object_foreach (left_out, key, names) {
        g_autofree char *kind = g_strdelimit(g_strdup(key), "_", ' ');
        g_autofree char *list = ls_format_list(names, ", ");
        ls_print("  %s left out: %s", kind, list);
    }
}

static void print_report(const char *name, const json_t *report)
{
    int entries = count(report, "entries");
    ls_print("%s: %d %s (%s): %d new, %d merged, %d unchanged, %d skipped", name, entries,
             entries == 1 ? "entry" : "entries", ls_text_or(ls_json_text(report, "format"), "empty"),
             count(report, "new"), count(report, "merged"), count(report, "unchanged"),
             count(report, "skipped"));
    print_problems("skipped", json_object_get(report, "skips"), count(report, "skipped"));
    print_problems("warning,", json_object_get(report, "warnings"), count(report, "warned"));
    g_autofree char *searches = ls_format_list(json_object_get(report, "searches"), ", ");
    if (*searches)
        ls_print("  saved searches: %s", searches);
    print_left_out(json_object_get(report, "left_out"));
    if (count(report, "kept_private") > 0)
        ls_print("%d that the file shares are private here. To share them, import it again with "
                 "--keep-visibility.",
                 count(report, "kept_private"));
    const char *id = ls_json_text(report, "correlation_id");
    if (ls_json_flag(report, "cancelled"))
        ls_print("It was cancelled before the end of the file.");
    if (ls_json_flag(report, "accepted"))
        ls_print("The links will show once the database has caught up.");
    if (ls_json_flag(report, "dry_run"))
        ls_print("This was a dry run: nothing was imported.");
    else if (id)
        ls_print("To take it back: lifestream import --undo %s", id);
    else
        ls_print("Nothing was added%s.", count(report, "unchanged") > 0 ? ": this was imported before" : "");
}

static int import_file(const Options *options, const char *file_name)
{
    g_autofree char *name =
        g_str_equal(file_name, "-") ? g_strdup("standard input") : g_filename_display_basename(file_name);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) report = upload(options, file_name, name, &error);
    if (!report) {
        g_prefix_error(&error, "%s: ", name);
        return ls_command_fail(error);
    }
    if (options->json)
        ls_print_json(report);
    else
        print_report(name, report);
    /* A file of which nothing could be used is a failure; a few bookmarklets are not. */
    return count(report, "skipped") > 0 && count(report, "skipped") == count(report, "entries")
               ? LS_EXIT_FAILED
               : LS_EXIT_OK;
}

static void print_import(const json_t *import)
{
    g_autofree char *date = ls_format_time(ls_json_text(import, "started_at"), "%Y-%m-%d %H:%M");
    ls_print("%s  %s  %-10s  %d new, %d merged  %s", ls_short_id(ls_json_text(import, "correlation_id")).text,
             date, ls_json_text(import, "state"), count(import, "new"), count(import, "merged"),
             ls_text_or(ls_json_text(import, "name"), ls_json_text(import, "format")));
}

static int list_imports(bool json)
{
    g_autoptr(GError) error = NULL;
    int listed = ls_client_each("/v1/imports", 0, json ? ls_print_json : print_import, &error);
    if (listed == 0 && !json)
        ls_print("Nothing has been imported.");
    return listed < 0 ? ls_command_fail(error) : LS_EXIT_OK;
}

static int withdraw(const char *given, bool undo, bool json)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *id = ls_id_expand(LS_IDS_OF_CORRELATIONS, given, &error);
    g_autoptr(GString) path = id ? ls_path_new("/v1/imports/", id, undo ? "/undo" : "/cancel") : NULL;
    g_autoptr(json_t) answer = path ? ls_client_call("POST", path->str, NULL, &error) : NULL;
    if (!answer)
        return ls_command_fail(error);
    int listens = count(answer, "listens");
    g_autofree char *links = json_object_get(answer, "listens")
                                 ? g_strdup_printf("%d listen%s", listens, listens == 1 ? "" : "s")
                                 : ls_format_links(count(answer, "links"));
    ls_print_answer(json, answer, "%s %s",
                    undo ? "The import was taken back from" : "Pending work was dropped for", links);
    return LS_EXIT_OK;
}

int ls_verb_import(int argc, char **argv)
{
    static Options options;
    gboolean list = FALSE;
    g_autofree char *cancel = NULL;
    g_autofree char *undo = NULL;
    const GOptionEntry entries[] = {
        { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &options.dry_run,
          "Report what it would do, and import nothing", NULL },
        { "no-fetch", 0, 0, G_OPTION_ARG_NONE, &options.no_fetch, "Do not fetch the pages", NULL },
        { "no-folders", 0, 0, G_OPTION_ARG_NONE, &options.no_folders, "Do not make tags of folders", NULL },
        { "keep-visibility", 0, 0, G_OPTION_ARG_NONE, &options.keep_visibility,
          "Leave public what the file says is public", NULL },
        { "tag", 't', 0, G_OPTION_ARG_STRING, &options.tag, "Add this tag to every link", "TAG" },
        { "encoding", 0, 0, G_OPTION_ARG_STRING, &options.encoding,
          "If neither UTF-8 nor declared: windows-1252, ...", "NAME" },
        { "verbose", 'v', 0, G_OPTION_ARG_NONE, &options.verbose, "Print each entry", NULL },
        { "list", 0, 0, G_OPTION_ARG_NONE, &list, "List past imports, with their ids", NULL },
        { "cancel", 0, 0, G_OPTION_ARG_STRING, &cancel, "Stop an import, and the fetching that it led to",
          "ID" },
        { "undo", 0, 0, G_OPTION_ARG_STRING, &undo, "Take back what an import added", "ID" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, entries);
    options.json = arguments->json;
    if ((arguments->count > 0) + list + (cancel != NULL) + (undo != NULL) != 1)
        return ls_command_misuse(
            "name some files (- is standard input), or give one of --list, --cancel and --undo");
    if (options.dry_run && arguments->count == 0)
        return ls_command_misuse("--dry-run goes only with files");
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    if (list)
        return list_imports(options.json);
    if (cancel || undo)
        return withdraw(undo ? undo : cancel, undo != NULL, options.json);

    int status = LS_EXIT_OK;
    for (int i = 0; i < arguments->count; i++)
        if (import_file(&options, arguments->words[i]) != LS_EXIT_OK)
            status = LS_EXIT_FAILED;
    return status;
}
