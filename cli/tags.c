/* lifestream tags */
#include "cli/client.h"
#include "cli/print.h"

static void print_tag(const json_t *tag)
{
    int own = (int)ls_json_int(tag, "user_links");
    g_autofree char *yours = own > 0 ? g_strdup_printf("  (%d by you)", own) : g_strdup("");
    ls_print("%7d  %s%s", (int)ls_json_int(tag, "links"), ls_json_text(tag, "name"), yours);
}

static bool rename_tag(const char *from, const char *to, bool json, GError **error)
{
    g_autofree char *valid_from = g_utf8_make_valid(from, -1);
    g_autofree char *valid_to = g_utf8_make_valid(to, -1);
    g_autoptr(json_t) receipt = ls_client_call(
        "POST", "/v1/tags/rename", json_pack("{s:s, s:s}", "from", valid_from, "to", valid_to), error);
    if (receipt)
        ls_print_answer(json, receipt, "%s is now %s", from, to);
    return receipt != NULL;
}

static bool undo(const char *from, bool json, GError **error)
{
    g_autofree char *valid = from ? g_utf8_make_valid(from, -1) : NULL;
    g_autoptr(json_t) receipt =
        ls_client_call("POST", "/v1/tags/undo", json_pack("{s:s*}", "from", valid), error);
    if (ls_json_text(receipt, "to"))
        ls_print_answer(json, receipt, "%s is no longer %s", ls_json_text(receipt, "from"),
                        ls_json_text(receipt, "to"));
    else if (receipt)
        ls_print_answer(json, receipt, "%s is back", ls_json_text(receipt, "from"));
    return receipt != NULL;
}

static bool delete_tag(const char *name, bool json, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(json_t) receipt =
        ls_client_call("POST", "/v1/tags/delete", json_pack("{s:s}", "name", valid), error);
    int links = (int)ls_json_int(receipt, "links");
    if (receipt)
        ls_print_answer(json, receipt, "Deleted %s from %d link%s; `lifestream tags undo` brings it back",
                        valid, links, links == 1 ? "" : "s");
    return receipt != NULL;
}

static void print_merge(const json_t *merge)
{
    const json_t *from = json_object_get(merge, "from");
    const json_t *to = json_object_get(merge, "to");
    ls_print("%s (%d) into %s (%d)", ls_json_text(from, "name"), (int)ls_json_int(from, "links"),
             ls_json_text(to, "name"), (int)ls_json_int(to, "links"));
}

static bool list_tags(const LsArguments *arguments, GError **error)
{
    return ls_client_each("/v1/tags", 0, arguments->json ? ls_print_json : print_tag, error) >= 0;
}

static bool list_doubles(const LsArguments *arguments, GError **error)
{
    int count = ls_client_each("/v1/tags/merges", 0, arguments->json ? ls_print_json : print_merge, error);
    if (count >= 0 && !arguments->json)
        ls_print("%s", count > 0 ? "`lifestream tags merge OLD NEW` merges a pair."
                                 : "No tag seems to double another.");
    return count >= 0;
}

static bool merge_tags(const LsArguments *arguments, GError **error)
{
    for (int i = 1; i < arguments->count - 1; i++)
        if (!rename_tag(arguments->words[i], arguments->words[arguments->count - 1], arguments->json, error))
            return false;
    return true;
}

static bool delete_tags(const LsArguments *arguments, GError **error)
{
    for (int i = 1; i < arguments->count; i++)
        if (!delete_tag(arguments->words[i], arguments->json, error))
            return false;
    return true;
}

static bool undo_changes(const LsArguments *arguments, GError **error)
{
    for (int i = 1; i < MAX(arguments->count, 2); i++)
        if (!undo(i < arguments->count ? arguments->words[i] : NULL, arguments->json, error))
            return false;
    return true;
}

static const struct Action {
    const char *name;
    int fewest_tags, most_tags;
    bool (*run)(const LsArguments *arguments, GError **error);
} actions[] = {
    { "list", 0, 0, list_tags },
    { "doubles", 0, 0, list_doubles },
    { "rename", 2, 2, merge_tags },
    { "merge", 2, G_MAXINT, merge_tags },
    { "delete", 1, G_MAXINT, delete_tags },
    { "undo", 0, G_MAXINT, undo_changes },
};

int ls_command_tags(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    const char *name = arguments->count > 0 ? arguments->words[0] : "list";
    int tags = MAX(arguments->count - 1, 0);
    for (const struct Action *action = actions; action < actions + G_N_ELEMENTS(actions); action++) {
        if (!g_str_equal(name, action->name) || tags < action->fewest_tags || tags > action->most_tags)
            continue;
        g_autoptr(GError) error = NULL;
        return ls_client_open(arguments, &error) && action->run(arguments, &error) ? LS_EXIT_OK
                                                                                   : ls_command_fail(error);
    }
    return ls_command_misuse("tags takes nothing, \"doubles\", \"rename OLD NEW\", \"merge OLD... NEW\", "
                             "\"delete NAME...\" or \"undo [NAME...]\"");
}
