/* lifestream open */
#include "cli/client.h"
#include "cli/print.h"

int ls_verb_open(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) code =
        ls_client_open(arguments, &error) ? ls_client_call("POST", "/v1/session/codes", NULL, &error) : NULL;
    if (!code)
        return ls_command_fail(error);
    ls_print_answer(arguments->json, code, "%s", ls_json_text(code, "url"));
    return LS_EXIT_OK;
}
