#include "services/ingest/mcp/tools.h"

#include "common/error.h"
#include "common/text.h"
#include "services/ingest/mcp/arguments.h"

#include <gio/gio.h>

#define ERROR_BYTES 600

typedef struct {
    const char *name; /* its key in tools.json */
    LsNeeds needs;
    bool (*run)(const LsToolCall *call, GError **error);
} Tool;

static const Tool tools[] = {
    { "search", LS_NEEDS_READ, ls_tool_search },
    { "read", LS_NEEDS_READ, ls_tool_read },
    { "related", LS_NEEDS_READ, ls_tool_related },
    { "library", LS_NEEDS_READ, ls_tool_library },
    { "tags", LS_NEEDS_READ, ls_tool_tags },
    { "day", LS_NEEDS_READ, ls_tool_day },
    { "measurements", LS_NEEDS_READ, ls_tool_measurements },
    { "save", LS_NEEDS_SAVE, ls_tool_save },
    { "note", LS_NEEDS_SAVE, ls_tool_note },
    { "edit", LS_NEEDS_FULL, ls_tool_edit },
};

static void *load_descriptions(void *unused)
{
    g_autoptr(GBytes) file = g_resources_lookup_data("/lifestream/services/ingest/mcp/tools.json", 0, NULL);
    return json_loads(g_bytes_get_data(file, NULL), 0, NULL);
}

static const json_t *descriptions(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load_descriptions, NULL);
}

static const json_t *description_of(const Tool *tool)
{
    return json_object_get(json_object_get(descriptions(), "tools"), tool->name);
}

const char *ls_tools_instructions(void)
{
    return ls_json_text(descriptions(), "instructions");
}

static json_t *describe(const Tool *tool)
{
    json_t *described = json_pack("{s:s, s:{s:b, s:b}}", "name", tool->name, "annotations", "readOnlyHint",
                                  tool->needs == LS_NEEDS_READ, "openWorldHint", false);
    g_autoptr(json_t) description = json_deep_copy(description_of(tool));
    json_object_update_recursive(described, description);
    json_object_update_new(json_object_get(described, "inputSchema"),
                           json_pack("{s:s, s:b}", "type", "object", "additionalProperties", false));
    return described;
}

json_t *ls_tools_list(const LsCaller *caller)
{
    json_t *list = json_array();
    for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++)
        if (ls_caller_may(caller, tool->needs))
            json_array_append_new(list, describe(tool));
    return list;
}

/* In the tools' terms, where those are not the API's. */
static void tell_error(GString *out, const json_t *arguments, const GError *error)
{
    g_autofree char *line = ls_text_printable(error->message);
    line[ls_text_fit(line, ERROR_BYTES)] = '\0';
    if (json_object_get(arguments, "id") && g_error_matches(error, LS_ERROR, LS_ERROR_NOT_FOUND))
        g_string_assign(out,
                        "id: the library has no such entry, or had none at that time. Find one with search.");
    else if (g_str_has_prefix(line, "q: "))
        g_string_printf(out, "query%s.", line + 1);
    else
        g_string_printf(out, "%s.", line);
    if (g_error_matches(error, LS_ERROR, LS_ERROR_TRANSIENT))
        g_string_append(out, " Try again in a moment.");
}

static json_t *run(const Tool *tool, const LsAssistant *assistant, json_t *arguments)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    if (!ls_caller_may(assistant->caller, tool->needs))
        ls_fail(&error, LS_ERROR_FORBIDDEN, "the token that the user gave you does not allow %s", tool->name);
    else if (ls_arguments_check(arguments, json_object_get(description_of(tool), "inputSchema"), &error))
        tool->run(&(LsToolCall){ assistant, arguments, out }, &error);
    if (error)
        tell_error(out, arguments, error);
    return json_pack("{s:[{s:s, s:s}], s:b}", "content", "type", "text", "text", g_strchomp(out->str),
                     "isError", error != NULL);
}

json_t *ls_tools_call(const LsAssistant *assistant, const char *name, json_t *arguments)
{
    for (const Tool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++)
        if (g_str_equal(tool->name, name))
            return run(tool, assistant, arguments);
    return NULL;
}
