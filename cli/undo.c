/* lifestream undo */
#include "cli/undo.h"

#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"

void ls_undo_offer(bool json, const json_t *receipt)
{
    const char *change = ls_json_text(receipt, "correlation_id");
    if (change && !json)
        ls_print("To take it back: lifestream undo %s", ls_short_id(change).text);
}

int ls_verb_undo(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *change = ls_client_open(arguments, &error)
                                  ? ls_id_expand(LS_IDS_OF_CORRELATIONS, arguments->words[0], &error)
                                  : NULL;
    g_autoptr(GString) path = change ? ls_path_new("/v1/changes/", change, "/undo") : NULL;
    g_autoptr(json_t) receipt = path ? ls_client_call("POST", path->str, NULL, &error) : NULL;
    if (!receipt)
        return ls_command_fail(error);
    ls_print_answer(arguments->json, receipt, "Undone");
    return LS_EXIT_OK;
}
