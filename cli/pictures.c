/* lifestream pictures */
#include "cli/client.h"
#include "cli/print.h"

static void print_estimate(const json_t *estimate)
{
    g_autofree char *links = ls_format_links(ls_json_int(estimate, "links"));
    g_autofree char *size = g_format_size((guint64)ls_json_int(estimate, "bytes"));
    if (ls_json_int(estimate, "links") == 0)
        ls_print("No link is without its pictures.");
    else
        ls_print("Without pictures: %s. Keeping them takes about %ld downloads and %s of disk.", links,
                 ls_json_int(estimate, "pictures"), size);
    if (!ls_json_flag(estimate, "enabled"))
        ls_print("LIFESTREAM_PICTURES is off, so none are kept.");
    else if (ls_json_int(estimate, "links") > 0)
        ls_print("To begin, run `lifestream pictures --keep`.");
}

static void print_receipt(const json_t *receipt)
{
    g_autofree char *links = ls_format_links(ls_json_int(receipt, "links"));
    if (ls_json_int(receipt, "links") == 0)
        ls_print("No link is without its pictures.");
    else
        ls_print(
            "%s queued. `lifestream status` shows what is left, and `lifestream pause pictures` holds it.",
            links);
}

int ls_verb_pictures(int argc, char **argv)
{
    gboolean keep = FALSE;
    const GOptionEntry options[] = {
        { "keep", 0, 0, G_OPTION_ARG_NONE, &keep, "Download them, in the bulk lane", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) answer = ls_client_open(arguments, &error)
                                   ? ls_client_call(keep ? "POST" : "GET", "/v1/pictures", NULL, &error)
                                   : NULL;
    if (!answer)
        return ls_command_fail(error);
    if (arguments->json)
        ls_print_json(answer);
    else
        (keep ? print_receipt : print_estimate)(answer);
    return LS_EXIT_OK;
}
