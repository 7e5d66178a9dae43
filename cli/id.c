/* lifestream id */
#include "common/id.h"
#include "cli/command.h"
#include "cli/print.h"
#include "common/url.h"
#include "subjects/link/id.h"

#include <stdio.h>

static bool identify(const char *url, bool json)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *url_norm = ls_url_normalize(url, &error);
    if (json) {
        g_autoptr(json_t) line =
            url_norm ? json_pack("{s:s, s:s}", "url_norm", url_norm, "subject_id", ls_link_id(url_norm).text)
                     : json_pack("{s:s}", "error", error->message);
        ls_print_json(line);
    } else if (url_norm) {
        ls_print("%s  %s", ls_link_id(url_norm).text, url_norm);
    } else {
        ls_command_fail(error);
    }
    return url_norm != NULL;
}

int ls_verb_id(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    bool all_links = true;
    for (int i = 0; i < arguments->count; i++)
        all_links &= identify(arguments->words[i], arguments->json);

    char *line = NULL;
    for (size_t size = 0; arguments->count == 0 && getline(&line, &size, stdin) >= 0;)
        all_links &= identify(line, arguments->json);
    free(line);
    return all_links ? LS_EXIT_OK : LS_EXIT_FAILED;
}
