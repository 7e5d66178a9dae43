/* lifestream versions */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

static void print_version(const json_t *version)
{
    g_autofree char *when = ls_format_time(ls_json_text(version, "first_seen_at"), "%F %R");
    size_t parts = json_array_size(json_object_get(version, "sources"));
    g_autofree char *source = parts > 1 ? g_strdup_printf(", source in %zu parts", parts)
                                        : g_strdup(parts == 0 ? ", no source" : "");
    const char *origin = ls_json_text(version, "origin");
    ls_print("%c %-3d %s", ls_json_flag(version, "shows") ? '*' : ' ', (int)ls_json_int(version, "number"),
             ls_text_or(ls_json_text(version, "title"), "(no title)"));
    ls_print("      %s, %d words, %s%s", when, (int)ls_json_int(version, "word_count"),
             g_strcmp0(origin, "reread") == 0 ? "read again" : origin, source);
    if (ls_json_text(version, "held_back"))
        ls_print("      held back: %s", ls_json_text(version, "held_back"));
}

static void list(const json_t *versions, bool json)
{
    size_t i;
    const json_t *version;
    json_array_foreach (versions, i, version)
        (json ? ls_print_json : print_version)(version);
    if (!json && json_array_size(versions) == 0)
        ls_print("This link has no text yet.");
}

static const json_t *choose(const json_t *versions, const char *name, GError **error)
{
    size_t i;
    const json_t *version;
    json_array_foreach (versions, i, version) {
        g_autofree char *number = g_strdup_printf("%d", (int)ls_json_int(version, "number"));
        if (g_str_equal(name, number) || g_strcmp0(name, ls_json_text(version, "id")) == 0)
            return version;
    }
    ls_fail(error, LS_ERROR_NOT_FOUND, "there is no version %s; the link has %zu", name,
            json_array_size(versions));
    return NULL;
}

static bool show(const json_t *version, bool json, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/versions/", ls_json_text(version, "id"), "");
    g_autoptr(json_t) whole = ls_client_call("GET", path->str, NULL, error);
    if (whole && json) {
        ls_print_json(whole);
    } else if (whole) {
        print_version(whole);
        putchar('\n');
        ls_print_lines("", ls_text_or(ls_json_text(whole, "text_content"), "(no text)"));
    }
    return whole != NULL;
}

static bool restore(const json_t *versions, const json_t *version, bool json, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/versions/", ls_json_text(version, "id"), "/restore");
    g_autoptr(json_t) receipt = ls_client_call("POST", path->str, NULL, error);
    if (!receipt)
        return false;
    ls_print_answer(json, receipt, "Version %d shows.", (int)ls_json_int(version, "number"));
    size_t i;
    const json_t *other;
    json_array_foreach (versions, i, other)
        if (!json && other != version && ls_json_flag(other, "shows"))
            ls_print("To undo that, restore version %d.", (int)ls_json_int(other, "number"));
    return true;
}

static bool download(const char *subject_id, const json_t *version, const char *part, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/links/", subject_id, "/source");
    ls_path_add(path, "version", ls_json_text(version, "id"));
    ls_path_add(path, "part", part);
    ls_client_prepare("GET", path->str);
    return ls_client_download(stdout, error);
}

int ls_verb_versions(int argc, char **argv)
{
    gboolean restoring = FALSE;
    gboolean source = FALSE;
    g_autofree char *part = NULL;
    const GOptionEntry options[] = {
        { "restore", 0, 0, G_OPTION_ARG_NONE, &restoring, "Make this version the one that shows", NULL },
        { "source", 0, 0, G_OPTION_ARG_NONE, &source, "Write the document that it was read from", NULL },
        { "part", 0, 0, G_OPTION_ARG_STRING, &part, "Of the source of an article in several parts", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    bool named = arguments->count > 1;
    if (restoring && (source || !named))
        return ls_command_misuse("--restore takes the number of a version, and no --source");
    if (part && !source)
        return ls_command_misuse("--part goes with --source");
    if (source && isatty(STDOUT_FILENO))
        return ls_command_misuse("a source is a stranger's bytes: redirect standard output to a file");

    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id =
        ls_client_open(arguments, &error) ? ls_link_argument(arguments->words[0], &error) : NULL;
    if (!subject_id)
        return ls_command_fail(error);
    g_autoptr(GString) path = ls_path_new("/v1/links/", subject_id, "/versions");
    g_autoptr(json_t) page = ls_client_call("GET", path->str, NULL, &error);
    const json_t *versions = json_object_get(page, "items");
    const json_t *version = page && named ? choose(versions, arguments->words[1], &error) : NULL;
    if (error)
        return ls_command_fail(error);
    if (source)
        download(subject_id, version, part, &error);
    else if (restoring)
        restore(versions, version, arguments->json, &error);
    else if (version)
        show(version, arguments->json, &error);
    else
        list(versions, arguments->json);
    return error ? ls_command_fail(error) : LS_EXIT_OK;
}
