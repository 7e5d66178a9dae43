/* lifestream list and show */
#include "cli/client.h"
#include "cli/entry.h"
#include "cli/print.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

#define SCREENFUL 20

int ls_command_list(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    const GOptionEntry options[] = {
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (20 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    int count =
        ls_client_each("/v1/links", limit, arguments->json ? ls_print_json : ls_print_entry_briefly, &error);
    if (count == 0 && !arguments->json)
        fputs("No links yet. Save one with: lifestream add URL\n", stderr);
    return count < 0 ? ls_command_fail(error) : LS_EXIT_OK;
}

int ls_command_show(int argc, char **argv)
{
    gboolean text = FALSE;
    const GOptionEntry options[] = {
        { "text", 0, 0, G_OPTION_ARG_NONE, &text, "Also print the saved text", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id = ls_link_argument(arguments->words[0], &error);
    if (!subject_id || !ls_client_open(arguments, &error))
        return ls_command_fail(error);
    g_autofree char *path = g_strconcat("/v1/links/", subject_id, NULL);
    g_autoptr(json_t) entry = ls_client_call("GET", path, NULL, &error);
    if (!entry)
        return ls_command_fail(error);

    if (arguments->json) {
        ls_print_json(entry);
        return LS_EXIT_OK;
    }
    ls_print_entry(entry);
    if (text) {
        putchar('\n');
        ls_print_lines("", ls_text_or(ls_json_text(entry, "text_content"), "(no text)"));
    }
    return LS_EXIT_OK;
}

int ls_command_search(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    return ls_command_misuse("not built yet");
}
