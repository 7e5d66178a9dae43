/* lifestream webhooks */
#include "cli/action.h"
#include "cli/automation/webhooks/state.h"
#include "cli/client.h"
#include "cli/named.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/webhook/events.h"

/* Enough for a request that is under way, and then for the test's own. */
#define TEST_LIMIT (45 * G_TIME_SPAN_SECOND)
#define TEST_PAUSE (100 * G_TIME_SPAN_MILLISECOND)

static const LsNaming naming = { "webhook", { { "name" } }, .shown = "url" };

static struct {
    char *url;
    char *name;
    char **types;
    char *search;
    gboolean imports;
    gboolean no_imports;
} chosen;

static void print_webhook(const json_t *webhook)
{
    g_autofree char *types = ls_format_list(json_object_get(webhook, "event_types"), ", ");
    g_autofree char *state = ls_format_webhook_state(webhook);
    const char *search = ls_json_text(webhook, "q");
    ls_print("%s  %s  %s", ls_short_id(ls_json_text(webhook, "subject_id")).text,
             ls_json_text(webhook, "name"), ls_json_text(webhook, "url"));
    ls_print("    %s%s%s%s", types, search ? " for " : "", ls_text_or(search, ""),
             ls_json_flag(webhook, "imports") ? ", imports too" : "");
    ls_print("    %s", state);
}

static bool list_webhooks(const LsArguments *arguments, GError **error)
{
    int count = ls_client_each("/v1/webhooks", 0, arguments->json ? ls_print_json : print_webhook, error);
    if (count == 0 && !arguments->json)
        g_printerr("No webhooks. `lifestream webhooks add URL` has each save announced there.\n");
    return count >= 0;
}

static json_t *chosen_settings(const char *url)
{
    json_t *settings = json_pack("{s:s*, s:s*, s:s*}", "url", url, "name", chosen.name, "q", chosen.search);
    if (chosen.imports || chosen.no_imports)
        json_object_set_new(settings, "imports", json_boolean(!chosen.no_imports));
    if (chosen.types) {
        g_autofree char *joined = g_strjoinv(",", chosen.types);
        g_auto(GStrv) types = g_strsplit(joined, ",", -1);
        for (char **type = types; *type; type++)
            g_strstrip(*type);
        json_object_set_new(settings, "event_types", ls_json_from_strv(types));
    }
    return settings;
}

/* The secret alone goes to standard output, so that it can be piped. */
static bool print_secret(const json_t *made, bool json)
{
    if (!made)
        return false;
    ls_print_answer(json, made, "%s", ls_json_text(made, "secret"));
    if (!json)
        g_printerr("This is the secret of %s. Copy it now: it cannot be shown again.\n",
                   ls_short_id(ls_json_text(made, "subject_id")).text);
    return true;
}

/* Takes @body. */
static json_t *call_on(const LsArguments *arguments, const char *method, const char *action, json_t *body,
                       GError **error)
{
    g_autoptr(json_t) webhook = ls_named_find(&naming, arguments->words[1], error);
    return ls_named_call(&naming, method, webhook, action, body, error);
}

static bool change(const LsArguments *arguments, const char *method, json_t *body, const char *done,
                   GError **error)
{
    g_autoptr(json_t) answer = call_on(arguments, method, "", body, error);
    if (answer)
        ls_print_answer(arguments->json, answer, "%s %s", arguments->words[1], done);
    return answer != NULL;
}

static bool add_webhook(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) made =
        ls_client_call("POST", "/v1/webhooks", chosen_settings(arguments->words[1]), error);
    return print_secret(made, arguments->json);
}

static bool edit_webhook(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) settings = chosen_settings(chosen.url);
    if (json_object_size(settings) == 0)
        return ls_fail(error, LS_ERROR_INVALID,
                       "say what to change: --url, --name, --type, --search or --imports");
    return change(arguments, "PATCH", g_steal_pointer(&settings), "is changed", error);
}

static bool pause_webhook(const LsArguments *arguments, GError **error)
{
    return change(arguments, "PATCH", json_pack("{s:b}", "paused", true), "is paused", error);
}

static bool resume_webhook(const LsArguments *arguments, GError **error)
{
    return change(arguments, "PATCH", json_pack("{s:b}", "paused", false), "gets what happens from now on",
                  error);
}

static bool remove_webhook(const LsArguments *arguments, GError **error)
{
    return change(arguments, "DELETE", NULL, "is removed", error);
}

static bool rotate_webhook(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) made = call_on(arguments, "POST", "/rotate", NULL, error);
    return print_secret(made, arguments->json);
}

static json_t *await_outcome(const char *correlation_id, GError **error)
{
    g_autofree char *path =
        g_strdup_printf("/v1/events?event_type=%s,%s&correlation_id=%s", ls_webhook_delivered.name,
                        ls_webhook_failed.name, correlation_id);
    for (gint64 deadline = g_get_monotonic_time() + TEST_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(TEST_PAUSE)) {
        g_autoptr(json_t) page = ls_client_call("GET", path, NULL, error);
        json_t *outcome = json_array_get(json_object_get(page, "items"), 0);
        if (!page || outcome)
            return json_incref(outcome);
    }
    ls_fail(error, LS_ERROR_TRANSIENT,
            "the test has not been sent yet; `lifestream status` says if the automator runs");
    return NULL;
}

static bool test_webhook(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) receipt = call_on(arguments, "POST", "/test", NULL, error);
    g_autoptr(json_t) outcome =
        receipt ? await_outcome(ls_json_text(receipt, "correlation_id"), error) : NULL;
    const char *failure = ls_json_text(outcome, "failure");
    if (outcome)
        ls_print_answer(arguments->json, outcome, "%s%s%s", ls_json_text(outcome, "summary"),
                        failure ? ": " : "", ls_text_or(failure, ""));
    return outcome && !failure;
}

int ls_verb_webhooks(int argc, char **argv)
{
    static const LsAction actions[] = {
        { "list", "", 0, 0, list_webhooks, "List the webhooks, and how their receivers are doing" },
        { "add", "URL", 1, 1, add_webhook,
          "Announce events to an address, and print the secret that signs them" },
        { "test", "WEBHOOK", 1, 1, test_webhook, "Send a test, and say how it was answered" },
        { "edit", "WEBHOOK", 1, 1, edit_webhook, "Change what the options name" },
        { "pause", "WEBHOOK", 1, 1, pause_webhook, "Send nothing for now, and drop what waits" },
        { "resume", "WEBHOOK", 1, 1, resume_webhook, "Send what happens from now on" },
        { "rotate", "WEBHOOK", 1, 1, rotate_webhook, "Sign with a new secret, and print it" },
        { "rm", "WEBHOOK", 1, 1, remove_webhook, "Remove a webhook" },
        { 0 },
    };
    const GOptionEntry options[] = {
        { "type", 0, 0, G_OPTION_ARG_STRING_ARRAY, &chosen.types,
          "The events to send, such as link.* (default: link.added)", "TYPE,..." },
        { "search", 0, 0, G_OPTION_ARG_STRING, &chosen.search, "Only those of the links that match",
          "QUERY" },
        { "imports", 0, 0, G_OPTION_ARG_NONE, &chosen.imports, "Also what imports bring", NULL },
        { "no-imports", 0, 0, G_OPTION_ARG_NONE, &chosen.no_imports, "Not what imports bring (the default)",
          NULL },
        { "name", 0, 0, G_OPTION_ARG_STRING, &chosen.name, "What to call it (default: its site)", "NAME" },
        { "url", 0, 0, G_OPTION_ARG_STRING, &chosen.url, "For edit, a new address", "URL" },
        G_OPTION_ENTRY_NULL,
    };
    return ls_action_run(argc, argv, options, actions);
}
