/* lifestream tags */
#include "cli/action.h"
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

static const LsAction actions[] = {
    { "list", "", 0, 0, list_tags, "List the tags, with their counts" },
    { "doubles", "", 0, 0, list_doubles, "List the tags that seem to double another" },
    { "rename", "OLD NEW", 2, 2, merge_tags, "Rename a tag" },
    { "merge", "OLD... NEW", 2, G_MAXINT, merge_tags, "Make several tags one" },
    { "delete", "NAME...", 1, G_MAXINT, delete_tags, "Take tags off every link" },
    { "undo", "[NAME...]", 0, G_MAXINT, undo_changes, "Undo the last change, or that to these tags" },
    { 0 },
};

int ls_verb_tags(int argc, char **argv)
{
    return ls_action_run(argc, argv, NULL, actions);
}
