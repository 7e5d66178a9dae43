/* lifestream trace */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "common/text.h"

#include <stdio.h>

static void print_node(const json_t *node, const char *indent, const char *branch)
{
    const json_t *elapsed = json_object_get(node, "elapsed_ms");
    g_autofree char *when = json_is_number(elapsed)
                                ? ls_format_duration(MAX(json_number_value(elapsed), 0) / 1000)
                                : ls_format_time(ls_json_text(node, "received_at"), "%F %T");
    const char *failure = ls_json_text(node, "failure");
    ls_print("%s%s%s  %s%s  %s  %s%s%s", indent, branch, ls_json_text(node, "event_type"),
             json_is_number(elapsed) ? "+" : "", when, ls_json_text(node, "source"),
             ls_json_text(node, "summary"), failure ? "  ✗ " : "", ls_text_or(failure, ""));

    const json_t *children = json_object_get(node, "children");
    g_autofree char *deeper = g_strconcat(indent,
                                          !*branch                     ? ""
                                          : g_str_equal(branch, "└─ ") ? "   "
                                                                       : "│  ",
                                          NULL);
    for (size_t i = 0; i < json_array_size(children); i++)
        print_node(json_array_get(children, i), deeper, i + 1 == json_array_size(children) ? "└─ " : "├─ ");
}

int ls_verb_trace(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *id =
        ls_client_open(arguments, &error) ? ls_traced_argument(arguments->words[0], &error) : NULL;
    g_autoptr(GString) path = id ? ls_path_new("/v1/trace/", id, "") : NULL;
    g_autoptr(json_t) trace = path ? ls_client_call("GET", path->str, NULL, &error) : NULL;
    if (!trace)
        return ls_command_fail(error);
    if (arguments->json) {
        ls_print_json(trace);
        return LS_EXIT_OK;
    }
    size_t i;
    const json_t *root;
    json_array_foreach (json_object_get(trace, "roots"), i, root)
        print_node(root, "", "");
    if (ls_json_flag(trace, "truncated"))
        fputs("There is more; `lifestream timeline` lists it all.\n", stderr);
    return LS_EXIT_OK;
}
