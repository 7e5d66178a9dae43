#include "cli/action.h"

#include "cli/client.h"
#include "common/text.h"

#include <string.h>

static char *describe(const LsAction *actions)
{
    int width = 0;
    for (const LsAction *action = actions; action->name; action++)
        width = MAX(width, (int)(strlen(action->name) + strlen(action->usage)));
    GString *text = g_string_new("Actions:\n");
    for (const LsAction *action = actions; action->name; action++)
        g_string_append_printf(text, "  %s %-*s  %s%s\n", action->name, width - (int)strlen(action->name),
                               action->usage, action->summary, action == actions ? " (the default)" : "");
    return g_string_free(text, FALSE);
}

static int refuse(const char *verb, const char *word, const LsAction *actions)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const LsAction *action = actions; action->name; action++)
        g_ptr_array_add(names, (char *)action->name);
    g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
    return ls_command_mistyped(word, (const char *const *)names->pdata, "%s has no action \"%s\", only %s",
                               verb, word, all);
}

void ls_action_explain(const LsAction *actions)
{
    static char *help;
    help = describe(actions);
    ls_command_explain(help);
}

int ls_action_dispatch(const char *verb, const LsArguments *arguments, const LsAction *actions,
                       const char *(*find_misuse)(const char *action))
{
    const LsAction *action = actions;
    while (arguments->count > 0 && action->name && !g_str_equal(action->name, arguments->words[0]))
        action++;
    if (!action->name)
        return refuse(verb, arguments->words[0], actions);
    int words = MAX(arguments->count - 1, 0);
    if (words < action->fewest_words || words > action->most_words)
        return ls_command_misuse("%s %s takes %s", verb, action->name,
                                 ls_text_or(action->usage, "no arguments"));
    const char *misuse = find_misuse ? find_misuse(action->name) : NULL;
    if (misuse)
        return ls_command_misuse("%s", misuse);

    g_autoptr(GError) error = NULL;
    if (ls_client_open(arguments, &error) && action->run(arguments, &error))
        return LS_EXIT_OK;
    return error ? ls_command_fail(error) : LS_EXIT_FAILED;
}

int ls_action_run(int argc, char **argv, const GOptionEntry *options, const LsAction *actions)
{
    const char *verb = argv[0];
    ls_action_explain(actions);
    return ls_action_dispatch(verb, ls_command_parse(argc, argv, options), actions, NULL);
}

bool ls_action_each(const LsArguments *arguments, bool (*handle)(const char *word, bool json, GError **error))
{
    bool all = true;
    for (int i = 1; i < arguments->count; i++) {
        g_autoptr(GError) failure = NULL;
        if (handle(arguments->words[i], arguments->json, &failure))
            continue;
        if (!strstr(failure->message, arguments->words[i]) || arguments->count > 2)
            g_prefix_error(&failure, "%s: ", arguments->words[i]);
        ls_command_fail(failure);
        all = false;
    }
    return all;
}
