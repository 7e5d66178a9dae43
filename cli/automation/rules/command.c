/* lifestream rules */
#include "cli/action.h"
#include "cli/changes.h"
#include "cli/client.h"
#include "cli/input.h"
#include "cli/named.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/undo.h"
#include "common/error.h"
#include "common/text.h"

#include <unistd.h>

#define PREVIEWED 10

static const LsNaming naming = { "rule", { { "name" }, { "q" } }, .shown = "q" };

static struct {
    json_t *settings; /* what they say of a rule, as the API takes it */
    gboolean yes;
    gboolean dry_run;
} options;

static LsShortId short_id(const json_t *rule)
{
    return ls_short_id(ls_json_text(rule, "subject_id"));
}

static void print_rule(const json_t *rule)
{
    const char *name = ls_json_text(rule, "name");
    ls_print("%s  %s%s%s → %s%s", short_id(rule).text, name, *name ? ": " : "", ls_json_text(rule, "q"),
             ls_json_text(rule, "summary"), ls_json_flag(rule, "paused") ? " (paused)" : "");
    if (ls_json_text(rule, "problem"))
        ls_print("  It cannot act: %s", ls_json_text(rule, "problem"));
}

static bool list_rules(const LsArguments *arguments, GError **error)
{
    int count = ls_client_each("/v1/rules", 0, arguments->json ? ls_print_json : print_rule, error);
    if (count == 0 && !arguments->json)
        ls_print("There are no rules. Try: lifestream rules add site:github.com --tag code");
    return count >= 0;
}

static json_t *find_rule(const LsArguments *arguments, GError **error)
{
    return ls_named_find(&naming, arguments->words[1], error);
}

static json_t *plan(const json_t *rule, GError **error)
{
    return ls_named_call(&naming, "POST", rule, "/apply", json_pack("{s:b}", "dry_run", true), error);
}

static void print_stored(const LsArguments *arguments, const json_t *rule)
{
    if (arguments->json || ls_json_flag(rule, "accepted"))
        ls_print_answer(arguments->json, rule, "Accepted; it takes effect once the database has it");
    else
        print_rule(rule);
}

static bool add_rule(const LsArguments *arguments, GError **error)
{
    g_autofree char *q = g_utf8_make_valid(arguments->words[1], -1);
    json_object_set_new(options.settings, "q", json_string(q));
    g_autoptr(json_t) rule = ls_client_call("POST", "/v1/rules", json_incref(options.settings), error);
    if (!rule)
        return false;
    print_stored(arguments, rule);
    /* The rule is made, whether or not a searcher is there to count. */
    g_autoptr(json_t) planned = arguments->json ? NULL : plan(rule, NULL);
    g_autofree char *links = ls_format_links(ls_json_int(planned, "links"));
    if (ls_json_int(planned, "links") > 0)
        ls_print("It acts from now on. For the %s that it finds already: lifestream rules apply %s", links,
                 short_id(rule).text);
    return true;
}

static bool change_rule(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) rule = find_rule(arguments, error);
    g_autoptr(json_t) changed =
        ls_named_call(&naming, "PATCH", rule, "", json_incref(options.settings), error);
    if (changed)
        print_stored(arguments, changed);
    return changed != NULL;
}

static bool pause_or_resume(const LsArguments *arguments, GError **error)
{
    json_object_set_new(options.settings, "paused", json_boolean(g_str_equal(arguments->words[0], "pause")));
    return change_rule(arguments, error);
}

static bool remove_rule(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) rule = find_rule(arguments, error);
    g_autoptr(json_t) answer = ls_named_call(&naming, "DELETE", rule, "", NULL, error);
    if (answer)
        ls_print_answer(arguments->json, rule, "Removed %s. What it did to links stays",
                        ls_text_or(ls_json_text(rule, "name"), ls_json_text(rule, "q")));
    return answer != NULL;
}

static void print_match(const json_t *entry)
{
    ls_print("  %s", ls_text_or(ls_json_text(entry, "title"), ls_json_text(entry, "url")));
}

static bool preview_rule(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) rule = find_rule(arguments, error);
    g_autoptr(json_t) planned = plan(rule, error);
    if (!planned)
        return false;
    g_autofree char *q = g_uri_escape_string(ls_json_text(rule, "q"), NULL, FALSE);
    g_autofree char *path = g_strconcat("/v1/links?sort=saved&q=", q, NULL);
    if (arguments->json)
        return ls_client_each(path, 0, ls_print_json, error) >= 0;
    gint64 matches = ls_json_int(planned, "matches");
    g_autofree char *links = ls_format_links(matches);
    print_rule(rule);
    ls_print("It finds %s, and has acted on %" G_GINT64_FORMAT " of them%s", links,
             matches - ls_json_int(planned, "links"), matches > PREVIEWED ? ". The last saved:" : ".");
    return ls_client_each(path, PREVIEWED, print_match, error) >= 0;
}

static bool confirm(const json_t *rule, const char *links, GError **error)
{
    if (options.yes)
        return true;
    if (!isatty(STDIN_FILENO))
        return ls_fail(error, LS_ERROR_FAILED, "this would change %s; add --yes to go ahead", links);
    print_rule(rule);
    g_autofree char *question = g_strdup_printf("Change %s?", links);
    return ls_input_agrees(question) || ls_fail(error, LS_ERROR_FAILED, "nothing was changed");
}

static bool apply_rule(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) rule = find_rule(arguments, error);
    g_autoptr(json_t) planned = plan(rule, error);
    if (!planned)
        return false;
    json_t *count = json_object_get(planned, "links");
    g_autofree char *links = ls_format_links(json_integer_value(count));
    if (json_integer_value(count) == 0) {
        ls_print_answer(arguments->json, planned, "It finds no link that it has not acted on");
        return true;
    }
    if (options.dry_run) {
        ls_print_answer(arguments->json, planned, "%s would be changed", links);
        return true;
    }
    g_autoptr(json_t) receipt =
        confirm(rule, links, error)
            ? ls_named_call(&naming, "POST", rule, "/apply", json_pack("{s:O}", "expect", count), error)
            : NULL;
    if (!receipt)
        return false;
    ls_print_answer(arguments->json, receipt, "%s changed", links);
    ls_undo_offer(arguments->json, receipt);
    return true;
}

static const LsAction actions[] = {
    { "list", "", 0, 0, list_rules, "List the rules" },
    { "add", "SEARCH", 1, 1, add_rule,
      "Change the links that come to match; quote a search of several words" },
    { "edit", "RULE", 1, 1, change_rule, "Change a rule, named by its id, name or search" },
    { "pause", "RULE", 1, 1, pause_or_resume, "Let it rest" },
    { "resume", "RULE", 1, 1, pause_or_resume, "Let it act again, from now on" },
    { "preview", "RULE", 1, 1, preview_rule, "Show the links that it finds" },
    { "apply", "RULE", 1, 1, apply_rule, "Change those of them that it has not acted on" },
    { "rm", "RULE", 1, 1, remove_rule, "Remove it; what it did to links stays" },
    { 0 },
};

static const char *find_misuse(const char *word)
{
    bool adds = g_str_equal(word, "add");
    bool takes_settings = adds || g_str_equal(word, "edit");
    if (takes_settings != (json_object_size(options.settings) > 0))
        return takes_settings ? "say what to change, such as --tag code"
                              : "only \"add\" and \"edit\" take a rule's settings as options";
    if (options.dry_run && !g_str_equal(word, "apply"))
        return "--dry-run goes with \"apply\"";
    if (adds && json_object_get(options.settings, "q"))
        return "\"add\" takes its search as a word, and not with --search";
    return NULL;
}

int ls_verb_rules(int argc, char **argv)
{
    g_autofree char *name = NULL;
    g_autofree char *search = NULL;
    const GOptionEntry entries[] = {
        { "name", 0, 0, G_OPTION_ARG_STRING, &name, "What to call the rule", "NAME" },
        { "search", 's', 0, G_OPTION_ARG_STRING, &search, "For edit: its new search", "QUERY" },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &options.yes, "For apply: do not ask first", NULL },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &options.dry_run, "For apply: only count the links", NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(json_t) changes = NULL;
    ls_action_explain(actions);
    const LsArguments *arguments = ls_parse_with_changes(argc, argv, entries, LS_CHANGES_OF_RULE, &changes);
    options.settings = json_pack("{s:s*, s:s*, s:O*}", "name", name, "q", search, "changes",
                                 json_object_size(changes) > 0 ? changes : NULL);
    return ls_action_dispatch("rules", arguments, actions, find_misuse);
}
