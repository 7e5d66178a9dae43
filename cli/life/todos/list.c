/* lifestream todos */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "common/text.h"

static void print_todo(const json_t *todo)
{
    const char *state = ls_json_text(todo, "state");
    const char *due = ls_json_text(todo, "due_at");
    int completions = (int)ls_json_int(todo, "completions");
    g_autofree char *times = completions > 1 ? g_strdup_printf("  done %d times", completions) : g_strdup("");
    ls_print("[%c] %s%s%s%s  (%s)",
             g_str_equal(state, "open")      ? ' '
             : g_str_equal(state, "deleted") ? '-'
                                             : 'x',
             ls_json_text(todo, "title"), due ? "  due " : "", ls_text_or(due, ""), times,
             ls_short_id(ls_json_text(todo, "subject_id")).text);
}

int ls_verb_todos(int argc, char **argv)
{
    g_autofree char *state = NULL;
    g_autofree char *as_of = NULL;
    const GOptionEntry options[] = {
        { "state", 0, 0, G_OPTION_ARG_STRING, &state, "open, completed, deleted or all (the first two)",
          "STATE" },
        { "as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "As they stood then, such as \"last tuesday\"",
          "WHEN" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GString) path = g_string_new("/v1/todos");
    ls_path_add(path, "state", state);
    g_autoptr(GError) error = NULL;
    if (!ls_path_add_time(path, "as_of", as_of, &error) || !ls_client_open(arguments, &error) ||
        ls_client_each(path->str, 0, arguments->json ? ls_print_json : print_todo, &error) < 0)
        return ls_command_fail(error);
    return LS_EXIT_OK;
}
