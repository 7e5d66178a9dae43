/* lifestream searches */
#include "cli/action.h"
#include "cli/client.h"
#include "cli/print.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/saved-search/events.h"

#define NO_POSITION G_MININT

static struct {
    char *name;
    char *under;
    gboolean top;
    int position; /* from 1 */
} given = { .position = NO_POSITION };

static const char *query_of(const json_t *search)
{
    return ls_text_or(ls_json_text(search, "q"), "everything");
}

static void print_search(const json_t *search)
{
    const char *problem = ls_json_text(search, "problem");
    g_autofree char *count = problem ? g_strdup("?") : g_strdup_printf("%ld", ls_json_int(search, "count"));
    ls_print("%7s  %*s%s: %s%s", count, 2 * (int)ls_json_int(search, "depth"), "",
             ls_json_text(search, "name"), query_of(search),
             ls_json_flag(search, "has_feed") ? "  (has a feed)" : "");
    if (problem)
        ls_print("%7s  %s", "", problem);
}

static bool list_searches(const LsArguments *arguments, GError **error)
{
    int count = ls_client_each("/v1/searches", 0, arguments->json ? ls_print_json : print_search, error);
    if (count == 0 && !arguments->json)
        ls_print("No saved searches yet. `lifestream searches add NAME QUERY` makes one.");
    return count >= 0;
}

static void set_text(json_t *body, const char *key, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        json_object_set_new(body, key, json_string(valid));
}

static bool set_search(const LsArguments *arguments, const char *method, const char *path, const char *name,
                       GError **error)
{
    if ((given.position != NO_POSITION && given.position < 1) || (given.top && given.under))
        return ls_fail(error, LS_ERROR_INVALID, "--position counts from 1, and --top cannot go with --under");
    json_t *body = json_object();
    g_autofree char *q = arguments->count > 2 ? g_strjoinv(" ", arguments->words + 2) : NULL;
    set_text(body, "name", name);
    set_text(body, "q", q);
    set_text(body, "parent_id", given.top ? "" : given.under);
    if (given.position != NO_POSITION)
        json_object_set_new(body, "position", json_integer(given.position - 1));
    g_autoptr(json_t) search = ls_client_call(method, path, body, error);
    if (ls_json_flag(search, "accepted"))
        ls_print_answer(arguments->json, search, "It will show once the database has caught up.");
    else if (search)
        ls_print_answer(arguments->json, search, "%s: %s  (in a search, saved:%s)",
                        ls_json_text(search, "name"), query_of(search), ls_json_text(search, "slug"));
    return search != NULL;
}

/* A name may have a slash, which no path can carry. */
static GString *path_of(const LsArguments *arguments, const char *suffix)
{
    const char *reference = arguments->words[1];
    g_autofree char *slug =
        g_str_has_prefix(reference, LS_SAVED_SEARCH_PREFIX) ? g_strdup(reference) : ls_search_slug(reference);
    return ls_path_new("/v1/searches/", ls_text_or(slug, "-"), suffix);
}

static bool add_search(const LsArguments *arguments, GError **error)
{
    return set_search(arguments, "POST", "/v1/searches", arguments->words[1], error);
}

static bool edit_search(const LsArguments *arguments, GError **error)
{
    g_autoptr(GString) path = path_of(arguments, "");
    return set_search(arguments, "PATCH", path->str, given.name, error);
}

static bool remove_search(const LsArguments *arguments, GError **error)
{
    g_autoptr(GString) path = path_of(arguments, "");
    g_autoptr(json_t) search = ls_client_call("GET", path->str, NULL, error);
    g_autoptr(json_t) answer = search ? ls_client_call("DELETE", path->str, NULL, error) : NULL;
    if (answer)
        ls_print_answer(arguments->json, search, "Deleted %s, which was: %s", ls_json_text(search, "name"),
                        query_of(search));
    return answer != NULL;
}

static bool set_feed(const LsArguments *arguments, const char *method, GError **error)
{
    g_autoptr(GString) path = path_of(arguments, "/feed");
    g_autoptr(json_t) answer = ls_client_call(method, path->str, NULL, error);
    if (answer)
        ls_print_answer(arguments->json, answer, "%s",
                        ls_text_or(ls_json_text(answer, "url"), "It has no feed now."));
    return answer != NULL;
}

static bool open_feed(const LsArguments *arguments, GError **error)
{
    return set_feed(arguments, "POST", error);
}

static bool close_feed(const LsArguments *arguments, GError **error)
{
    return set_feed(arguments, "DELETE", error);
}

static const LsAction actions[] = {
    { "list", "", 0, 0, list_searches, "List them, with their counts" },
    { "add", "NAME QUERY...", 2, G_MAXINT, add_search, "Save a search" },
    { "edit", "NAME [QUERY...]", 1, G_MAXINT, edit_search, "Change its query, name or place" },
    { "rm", "NAME", 1, 1, remove_search, "Delete one; its links stay" },
    { "feed", "NAME", 1, 1, open_feed, "Print a new address for its private Atom feed, and end the last" },
    { "end-feed", "NAME", 1, 1, close_feed, "End its feed" },
    { 0 },
};

int ls_verb_searches(int argc, char **argv)
{
    const GOptionEntry options[] = {
        { "name", 0, 0, G_OPTION_ARG_STRING, &given.name, "With edit: rename it", "NEW" },
        { "under", 0, 0, G_OPTION_ARG_STRING, &given.under, "List it under another saved search", "NAME" },
        { "top", 0, 0, G_OPTION_ARG_NONE, &given.top, "List it under no other", NULL },
        { "position", 0, 0, G_OPTION_ARG_INT, &given.position, "Its place there, from 1", "N" },
        { 0 },
    };
    return ls_action_run(argc, argv, options, actions);
}
