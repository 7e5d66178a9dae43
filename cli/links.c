/* lifestream list, search and show */
#include "cli/client.h"
#include "cli/entry.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "common/clock.h"
#include "common/text.h"
#include "common/when.h"
#include "subjects/link/saves.h"

#include <stdio.h>
#include <unistd.h>

#define SCREENFUL 20
#define RELATED_PATIENCE_MS 1500

typedef struct {
    char **tags;
    char **states;
    char *site;
    char *after;
    char *before;
    char *as_of;
    char *sort;
    gboolean reverse;
    gboolean count;
    gboolean near;
    gboolean exact;
} Filters;

static void filters_clear(Filters *filters)
{
    g_strfreev(filters->tags);
    g_strfreev(filters->states);
    g_free(filters->site);
    g_free(filters->after);
    g_free(filters->before);
    g_free(filters->as_of);
    g_free(filters->sort);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filters, filters_clear)

static void add_filter(GString *query, const char *name, const char *value)
{
    g_autofree char *unquoted = value ? g_strdelimit(g_strdup(value), "\"", ' ') : NULL;
    if (unquoted)
        g_string_append_printf(query, "%s:\"%s\" ", name, unquoted);
}

static bool add_time(GString *query, const char *name, const char *text, GError **error)
{
    gint64 time;
    if (text && !ls_when_parse(text, &time, error))
        return false;
    if (text)
        add_filter(query, name, ls_time_format(time).text);
    return true;
}

static bool is_sorted(const Filters *filters)
{
    return filters->sort && !g_str_equal(filters->sort, "best");
}

/* The forgiving search has only its own order, and only the present. */
static bool needs_exact(const Filters *filters)
{
    return filters->exact || is_sorted(filters) || filters->reverse || filters->as_of;
}

static bool has_query(const LsArguments *arguments)
{
    g_autofree char *words = g_strjoinv(" ", arguments->words);
    return *g_strstrip(words) != '\0';
}

static bool add_parameters(GString *path, const Filters *filters, const LsArguments *arguments,
                           GError **error)
{
    g_autoptr(GString) query = g_string_new(NULL);
    for (char **tag = filters->tags; tag && *tag; tag++)
        add_filter(query, "tag", *tag);
    for (char **state = filters->states; state && *state; state++)
        add_filter(query, "is", *state);
    add_filter(query, "site", filters->site);
    if (!add_time(query, "after", filters->after, error) ||
        !add_time(query, "before", filters->before, error))
        return false;

    g_autofree char *words = g_strjoinv(" ", arguments->words);
    ls_path_add(path, "q", ls_text_or(words, NULL));
    ls_path_add(path, "within", ls_text_or(query->str, NULL));
    ls_path_add(path, "sort", is_sorted(filters) ? filters->sort : NULL);
    if (filters->reverse)
        ls_path_add(path, "order", g_strcmp0(filters->sort, "title") == 0 ? "desc" : "asc");
    return ls_path_add_time(path, "as_of", filters->as_of, error);
}

static int print_count(const char *path, bool json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) answer = ls_client_call("GET", path, NULL, &error);
    if (!answer)
        return ls_command_fail(error);
    ls_print_answer(json, answer, "%d", (int)ls_json_int(answer, "count"));
    return LS_EXIT_OK;
}

static void print_correction(const json_t *page)
{
    const char *mended = ls_json_text(page, "searched_for");
    g_autofree char *printable = mended ? ls_text_printable(mended) : NULL;
    if (printable)
        fprintf(stderr, "Searched for: %s  (--exact takes the words as typed)\n", printable);
}

static void pass_over(const json_t *result)
{
}

static int search_forgivingly(const char *path, int limit, bool only_count, bool json)
{
    g_autoptr(GError) error = NULL;
    int count = only_count ? ls_client_each_after(path, 0, print_correction, pass_over, &error)
                           : ls_client_each_after(path, limit, print_correction,
                                                  json ? ls_print_json : ls_print_result, &error);
    if (count < 0)
        return ls_command_fail(error);
    g_autoptr(json_t) answer = json_pack("{s:i}", "count", count);
    if (only_count)
        ls_print_answer(json, answer, "%d", count);
    else if (count == 0 && !json)
        fputs("Nothing matches.\n", stderr);
    return LS_EXIT_OK;
}

int ls_verb_list(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    g_auto(Filters) filters = { 0 };
    const GOptionEntry options[] = {
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &filters.tags, "Only with this tag", "TAG" },
        { "is", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filters.states,
          "Only unread, archived, pinned, public, failed, dead, trashed, untagged...", "STATE" },
        { "site", 0, 0, G_OPTION_ARG_STRING, &filters.site, "Only from this host and its subdomains",
          "HOST" },
        { "after", 0, 0, G_OPTION_ARG_STRING, &filters.after, "Only those saved from then on", "WHEN" },
        { "before", 0, 0, G_OPTION_ARG_STRING, &filters.before, "Only those saved before then", "WHEN" },
        { "as-of", 0, 0, G_OPTION_ARG_STRING, &filters.as_of, "The library as it was then", "WHEN" },
        { "sort", 0, 0, G_OPTION_ARG_STRING, &filters.sort, "By best, saved, modified or title", "KEY" },
        { "reverse", 'r', 0, G_OPTION_ARG_NONE, &filters.reverse, "The oldest first, or titles from Z",
          NULL },
        { "count", 'c', 0, G_OPTION_ARG_NONE, &filters.count, "Only say how many there are", NULL },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (20 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry of_search[] = {
        { "near", 0, 0, G_OPTION_ARG_NONE, &filters.near,
          "Near matches, annotations, todos and events too, even with --json or --count", NULL },
        { "exact", 0, 0, G_OPTION_ARG_NONE, &filters.exact, "Only links that have the words as typed", NULL },
        G_OPTION_ENTRY_NULL,
    };
    bool searches = g_str_equal(argv[0], "search");
    const LsArguments *arguments = ls_command_parse_with(argc, argv, options, searches ? of_search : NULL);
    if (filters.near && needs_exact(&filters))
        return ls_command_misuse("--near does not go with --exact, --sort, --reverse or --as-of");
    bool for_people = searches && !arguments->json && !filters.count;
    bool forgiving = (filters.near || for_people) && !needs_exact(&filters) && has_query(arguments);

    g_autoptr(GError) error = NULL;
    g_autoptr(GString) path = g_string_new(forgiving       ? "/v1/search"
                                           : filters.count ? "/v1/links/count"
                                                           : "/v1/links");
    if (!add_parameters(path, &filters, arguments, &error) || !ls_client_open(arguments, &error))
        return ls_command_fail(error);
    if (forgiving)
        return search_forgivingly(path->str, limit, filters.count, arguments->json);
    if (filters.count)
        return print_count(path->str, arguments->json);

    int count =
        ls_client_each(path->str, limit, arguments->json ? ls_print_json : ls_print_entry_briefly, &error);
    if (count == 0 && !arguments->json)
        fputs(strchr(path->str, '?') ? "No links match.\n"
                                     : "No links yet. Save one with: lifestream add URL\n",
              stderr);
    return count < 0 ? ls_command_fail(error) : LS_EXIT_OK;
}

/* They are an extra, so a searcher that is away or slow only leaves them out. */
static void print_related(const char *subject_id)
{
    g_autoptr(GString) path = ls_path_new("/v1/links/", subject_id, "/related?limit=5");
    fflush(stdout);
    g_autoptr(json_t) page = ls_client_get_within(path->str, RELATED_PATIENCE_MS, NULL);
    ls_print_related(json_object_get(page, "items"));
}

/* A note as it was typed, or a file as it was uploaded. */
static int print_original(const json_t *entry)
{
    const char *urn = ls_json_text(entry, "url_norm");
    if (isatty(STDOUT_FILENO))
        return ls_command_misuse("redirect standard output to a file");
    if (g_str_has_prefix(urn, LS_NOTE_URN)) {
        fputs(ls_json_text(entry, "text_content"), stdout);
        return LS_EXIT_OK;
    }
    if (!g_str_has_prefix(urn, LS_FILE_URN))
        return ls_command_misuse("--original is for notes and files; --text prints a link's text");
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) path = ls_path_new("/v1/files/", urn + strlen(LS_FILE_URN), "");
    ls_client_prepare("GET", path->str);
    return ls_client_download(stdout, &error) ? LS_EXIT_OK : ls_command_fail(error);
}

int ls_verb_show(int argc, char **argv)
{
    gboolean text = FALSE;
    gboolean original = FALSE;
    g_autofree char *as_of = NULL;
    const GOptionEntry options[] = {
        { "text", 0, 0, G_OPTION_ARG_NONE, &text, "Also print the saved text", NULL },
        { "original", 0, 0, G_OPTION_ARG_NONE, &original, "Write only the file, or the Markdown of the note",
          NULL },
        { "as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "As it was then", "WHEN" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id =
        ls_client_open(arguments, &error) ? ls_link_argument(arguments->words[0], &error) : NULL;
    if (!subject_id)
        return ls_command_fail(error);
    g_autoptr(GString) path = g_string_append(g_string_new("/v1/links/"), subject_id);
    g_autoptr(json_t) entry = ls_path_add_time(path, "as_of", as_of, &error)
                                  ? ls_client_call("GET", path->str, NULL, &error)
                                  : NULL;
    if (!entry)
        return ls_command_fail(error);

    if (original)
        return print_original(entry);
    if (arguments->json) {
        ls_print_json(entry);
        return LS_EXIT_OK;
    }
    ls_print_entry(entry);
    if (!as_of)
        print_related(subject_id);
    if (text && g_strcmp0(ls_json_text(entry, "kind"), "note") != 0) {
        putchar('\n');
        ls_print_lines("", ls_text_or(ls_json_text(entry, "text_content"), "(no text)"));
    }
    return LS_EXIT_OK;
}
