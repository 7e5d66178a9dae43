/* lifestream rules */
#include "cli/changes.h"
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/undo.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/rule/events.h"

#include <string.h>
#include <unistd.h>

#define PREVIEWED 10

typedef struct {
    const LsArguments *arguments;
    json_t *settings; /* what the options say of a rule, as the API takes it */
    gboolean yes;
    gboolean dry_run;
} Order;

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

static bool list_rules(const Order *order, GError **error)
{
    int count = ls_client_each("/v1/rules", 0, order->arguments->json ? ls_print_json : print_rule, error);
    if (count == 0 && !order->arguments->json)
        ls_print("There are no rules. Try: lifestream rules add site:github.com --tag code");
    return count >= 0;
}

static bool is_called(const json_t *rule, const char *word)
{
    const char *id = ls_json_text(rule, "subject_id");
    const char *uuid = id + strlen(LS_RULE_PREFIX);
    return g_str_equal(id, word) || g_str_equal(uuid, word) ||
           (ls_is_short_id(word) && (g_str_has_prefix(id, word) || g_str_has_prefix(uuid, word))) ||
           g_str_equal(ls_text_or(ls_json_text(rule, "name"), ls_json_text(rule, "q")), word);
}

/* The rule that the word after the action names. */
static json_t *find_rule(const Order *order, GError **error)
{
    const char *word = order->arguments->words[1];
    g_autoptr(json_t) page = ls_client_call("GET", "/v1/rules", NULL, error);
    json_t *found = NULL;
    size_t i;
    json_t *rule;
    json_array_foreach (json_object_get(page, "items"), i, rule) {
        if (found && is_called(rule, word)) {
            ls_fail(error, LS_ERROR_INVALID, "several rules fit %s; give more of an id", word);
            return NULL;
        }
        found = is_called(rule, word) ? rule : found;
    }
    if (page && !found)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no rule %s; `lifestream rules` lists them", word);
    return json_incref(found);
}

/* Takes @body. */
static json_t *call(const char *method, const json_t *rule, const char *rest, json_t *body, GError **error)
{
    g_autofree char *path = g_strconcat("/v1/rules/", ls_json_text(rule, "subject_id"), rest, NULL);
    return ls_client_call(method, path, body, error);
}

static json_t *plan(const json_t *rule, GError **error)
{
    return call("POST", rule, "/apply", json_pack("{s:b}", "dry_run", true), error);
}

static void print_stored(const Order *order, const json_t *rule)
{
    if (order->arguments->json || ls_json_flag(rule, "accepted"))
        ls_print_answer(order->arguments->json, rule, "Accepted; it takes effect once the database has it");
    else
        print_rule(rule);
}

static bool add_rule(const Order *order, GError **error)
{
    g_autofree char *q = g_utf8_make_valid(order->arguments->words[1], -1);
    json_object_set_new(order->settings, "q", json_string(q));
    g_autoptr(json_t) rule = ls_client_call("POST", "/v1/rules", json_incref(order->settings), error);
    if (!rule)
        return false;
    print_stored(order, rule);
    /* The rule is made, whether or not a searcher is there to count. */
    g_autoptr(json_t) planned = order->arguments->json ? NULL : plan(rule, NULL);
    g_autofree char *links = ls_format_links(ls_json_int(planned, "links"));
    if (ls_json_int(planned, "links") > 0)
        ls_print("It acts from now on. For the %s that it finds already: lifestream rules apply %s", links,
                 short_id(rule).text);
    return true;
}

static bool change_rule(const Order *order, GError **error)
{
    g_autoptr(json_t) rule = find_rule(order, error);
    g_autoptr(json_t) changed = rule ? call("PATCH", rule, "", json_incref(order->settings), error) : NULL;
    if (changed)
        print_stored(order, changed);
    return changed != NULL;
}

static bool pause_or_resume(const Order *order, GError **error)
{
    json_object_set_new(order->settings, "paused",
                        json_boolean(g_str_equal(order->arguments->words[0], "pause")));
    return change_rule(order, error);
}

static bool remove_rule(const Order *order, GError **error)
{
    g_autoptr(json_t) rule = find_rule(order, error);
    g_autoptr(json_t) answer = rule ? call("DELETE", rule, "", NULL, error) : NULL;
    if (answer)
        ls_print_answer(order->arguments->json, rule, "Removed %s. What it did to links stays",
                        ls_text_or(ls_json_text(rule, "name"), ls_json_text(rule, "q")));
    return answer != NULL;
}

static void print_match(const json_t *entry)
{
    ls_print("  %s", ls_text_or(ls_json_text(entry, "title"), ls_json_text(entry, "url")));
}

static bool preview_rule(const Order *order, GError **error)
{
    g_autoptr(json_t) rule = find_rule(order, error);
    g_autoptr(json_t) planned = rule ? plan(rule, error) : NULL;
    if (!planned)
        return false;
    g_autofree char *q = g_uri_escape_string(ls_json_text(rule, "q"), NULL, FALSE);
    g_autofree char *path = g_strconcat("/v1/links?sort=saved&q=", q, NULL);
    if (order->arguments->json)
        return ls_client_each(path, 0, ls_print_json, error) >= 0;
    gint64 matches = ls_json_int(planned, "matches");
    g_autofree char *links = ls_format_links(matches);
    print_rule(rule);
    ls_print("It finds %s, and has acted on %" G_GINT64_FORMAT " of them%s", links,
             matches - ls_json_int(planned, "links"), matches > PREVIEWED ? ". The last saved:" : ".");
    return ls_client_each(path, PREVIEWED, print_match, error) >= 0;
}

static bool confirm(const Order *order, const json_t *rule, const char *links, GError **error)
{
    if (order->yes)
        return true;
    if (!isatty(STDIN_FILENO))
        return ls_fail(error, LS_ERROR_FAILED, "this would change %s; add --yes to go ahead", links);
    print_rule(rule);
    g_autofree char *question = g_strdup_printf("Change %s?", links);
    return ls_input_agrees(question) || ls_fail(error, LS_ERROR_FAILED, "nothing was changed");
}

static bool apply_rule(const Order *order, GError **error)
{
    g_autoptr(json_t) rule = find_rule(order, error);
    g_autoptr(json_t) planned = rule ? plan(rule, error) : NULL;
    if (!planned)
        return false;
    json_t *count = json_object_get(planned, "links");
    g_autofree char *links = ls_format_links(json_integer_value(count));
    if (json_integer_value(count) == 0) {
        ls_print_answer(order->arguments->json, planned, "It finds no link that it has not acted on");
        return true;
    }
    if (order->dry_run) {
        ls_print_answer(order->arguments->json, planned, "%s would be changed", links);
        return true;
    }
    g_autoptr(json_t) receipt = confirm(order, rule, links, error)
                                    ? call("POST", rule, "/apply", json_pack("{s:O}", "expect", count), error)
                                    : NULL;
    if (!receipt)
        return false;
    ls_print_answer(order->arguments->json, receipt, "%s changed", links);
    ls_undo_offer(order->arguments->json, receipt);
    return true;
}

static const struct Action {
    const char *name;
    int words;
    bool (*run)(const Order *order, GError **error);
    bool takes_settings;
} actions[] = {
    { "list", 0, list_rules },       { "add", 1, add_rule, true },     { "edit", 1, change_rule, true },
    { "pause", 1, pause_or_resume }, { "resume", 1, pause_or_resume }, { "preview", 1, preview_rule },
    { "apply", 1, apply_rule },      { "rm", 1, remove_rule },
};

static int run(const struct Action *action, const Order *order)
{
    if (action->takes_settings != (json_object_size(order->settings) > 0))
        return action->takes_settings
                   ? ls_command_misuse("say what to change, such as --tag code")
                   : ls_command_misuse("only \"add\" and \"edit\" take a rule's settings as options");
    if (order->dry_run && action->run != apply_rule)
        return ls_command_misuse("--dry-run goes with \"apply\"");
    if (action->run == add_rule && json_object_get(order->settings, "q"))
        return ls_command_misuse("\"add\" takes its search as a word, and not with --search");
    g_autoptr(GError) error = NULL;
    return ls_client_open(order->arguments, &error) && action->run(order, &error) ? LS_EXIT_OK
                                                                                  : ls_command_fail(error);
}

int ls_command_rules(int argc, char **argv)
{
    g_autofree char *name = NULL;
    g_autofree char *search = NULL;
    Order order = { 0 };
    const GOptionEntry options[] = {
        { "name", 0, 0, G_OPTION_ARG_STRING, &name, "What to call the rule", "NAME" },
        { "search", 's', 0, G_OPTION_ARG_STRING, &search, "For edit: its new search", "QUERY" },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &order.yes, "For apply: do not ask first", NULL },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &order.dry_run, "For apply: only count the links", NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(json_t) changes = NULL;
    order.arguments = ls_parse_with_changes(argc, argv, options, LS_CHANGES_OF_RULE, &changes);
    g_autoptr(json_t) settings = order.settings =
        json_pack("{s:s*, s:s*, s:O*}", "name", name, "q", search, "changes",
                  json_object_size(changes) > 0 ? changes : NULL);

    const LsArguments *arguments = order.arguments;
    for (const struct Action *action = actions; action < actions + G_N_ELEMENTS(actions); action++)
        if (g_str_equal(action->name, arguments->count > 0 ? arguments->words[0] : "list") &&
            MAX(arguments->count - 1, 0) == action->words)
            return run(action, &order);
    return ls_command_misuse(
        "rules takes nothing, \"add SEARCH\", or one of edit, pause, resume, preview, apply "
        "and rm with a rule; quote a search of several words");
}
