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

static bool undo_rename(const char *from, bool json, GError **error)
{
    g_autofree char *valid = from ? g_utf8_make_valid(from, -1) : NULL;
    g_autoptr(json_t) receipt =
        ls_client_call("POST", "/v1/tags/undo", json_pack("{s:s*}", "from", valid), error);
    if (receipt)
        ls_print_answer(json, receipt, "%s is no longer %s", ls_json_text(receipt, "from"),
                        ls_json_text(receipt, "to"));
    return receipt != NULL;
}

int ls_command_tags(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    const char *action = arguments->count > 0 ? arguments->words[0] : "list";
    bool lists = g_str_equal(action, "list") && arguments->count <= 1;
    bool renames = (g_str_equal(action, "rename") && arguments->count == 3) ||
                   (g_str_equal(action, "merge") && arguments->count >= 3);
    bool undoes = g_str_equal(action, "undo");
    if (!lists && !renames && !undoes)
        return ls_command_misuse(
            "tags takes nothing, \"rename OLD NEW\", \"merge OLD... NEW\" or \"undo [OLD...]\"");

    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error) ||
        (lists && ls_client_each("/v1/tags", 0, arguments->json ? ls_print_json : print_tag, &error) < 0))
        return ls_command_fail(error);
    for (int i = 1; undoes && i < MAX(arguments->count, 2); i++)
        if (!undo_rename(i < arguments->count ? arguments->words[i] : NULL, arguments->json, &error))
            return ls_command_fail(error);
    for (int i = 1; renames && i < arguments->count - 1; i++)
        if (!rename_tag(arguments->words[i], arguments->words[arguments->count - 1], arguments->json, &error))
            return ls_command_fail(error);
    return LS_EXIT_OK;
}
