/* lifestream emit */
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"

#define MAX_BYTES ((size_t)16 * 1024 * 1024)

static void print_receipt(const json_t *receipt)
{
    ls_print("%s  %s", ls_json_text(receipt, "event_id"), ls_json_text(receipt, "subject_id"));
}

int ls_command_emit(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    const char *file = arguments->count > 0 ? arguments->words[0] : LS_STANDARD_INPUT;
    g_autoptr(GString) events = ls_input_read(file, MAX_BYTES, &error);
    if (arguments->count > 0)
        g_prefix_error(&error, "%s: ", file);
    g_autoptr(json_t) answer =
        events && ls_client_open(arguments, &error) ? ls_client_post("/v1/events", events, &error) : NULL;
    if (!answer)
        return ls_command_fail(error);

    const json_t *items = json_object_get(answer, "items");
    for (size_t i = 0; i < (items ? json_array_size(items) : 1); i++)
        (arguments->json ? ls_print_json : print_receipt)(items ? json_array_get(items, i) : answer);
    return LS_EXIT_OK;
}
