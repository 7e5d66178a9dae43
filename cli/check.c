/* lifestream check */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/subject.h"

#define POLL_PAUSE (250 * G_TIME_SPAN_MILLISECOND)

static json_t *follow(const json_t *receipt, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/checks/", ls_json_text(receipt, "subject_id"), "");
    for (;; g_usleep(POLL_PAUSE)) {
        g_autoptr(json_t) check = ls_client_call("GET", path->str, NULL, error);
        if (!check || ls_json_text(check, "finished_at")) {
            ls_print_progress(NULL);
            return g_steal_pointer(&check);
        }
        g_autofree char *line =
            g_strdup_printf("%d of %d checked (Ctrl-C stops watching, not the check)",
                            (int)ls_json_int(check, "checked"), (int)ls_json_int(check, "links"));
        ls_print_progress(line);
    }
}

static void print_count(const json_t *check, const char *key, const char *meaning)
{
    if (ls_json_int(check, key) > 0)
        ls_print("%6d %s", (int)ls_json_int(check, key), meaning);
}

static void report(const json_t *check)
{
    g_autofree char *links = ls_format_links(ls_json_int(check, "checked"));
    ls_print("%s checked", links);
    print_count(check, "died", "newly dead");
    print_count(check, "revived", "alive again");
    print_count(check, "failing", "not answering, which counts as dead if a later check finds the same");
    print_count(check, "unsure", "could not be told, as behind a bot check or a sign-in");
    if (ls_json_text(check, "problem"))
        ls_print("Note: %s.", ls_json_text(check, "problem"));
    g_autoptr(json_t) dead = ls_client_call("GET", "/v1/links/count?q=is:dead", NULL, NULL);
    if (ls_json_int(dead, "count") > 0)
        ls_print("%d dead in the library; `lifestream search is:dead` lists them.",
                 (int)ls_json_int(dead, "count"));
    else if (dead)
        ls_print("No link in the library is known to be dead.");
}

int ls_verb_check(int argc, char **argv)
{
    g_autofree char *query = NULL;
    gboolean no_wait = FALSE;
    const GOptionEntry options[] = {
        { "search", 's', 0, G_OPTION_ARG_STRING, &query, "Only the links that this finds", "QUERY" },
        { "no-wait", 0, 0, G_OPTION_ARG_NONE, &no_wait, "Start the check without watching its progress",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (query && arguments->count > 0)
        return ls_command_misuse("name some links or give --search, not both");

    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    json_t *named =
        arguments->count > 0 ? ls_link_arguments(arguments->words, arguments->count, &error) : NULL;
    g_autoptr(json_t) body = json_pack("{s:s*, s:o*}", "q", query, "subject_ids", named);
    if (error)
        return ls_command_fail(error);
    g_autoptr(json_t) receipt = ls_client_call("POST", "/v1/checks", json_incref(body), &error);
    /* Until the ledger has the check, there is nothing to watch. */
    bool waits = receipt && !no_wait && !ls_json_flag(receipt, "accepted");
    g_autoptr(json_t) check = waits ? follow(receipt, &error) : NULL;
    if (error)
        return ls_command_fail(error);
    g_autofree char *links = ls_format_links(ls_json_int(receipt, "links"));
    if (check && !arguments->json)
        report(check);
    else
        ls_print_answer(arguments->json, check ? check : receipt, "%s to be checked", links);
    return LS_EXIT_OK;
}
