/* lifestream mcp: passes each line of standard input to the server's /mcp, and prints the answer. */
#include "common/mcp.h"
#include "cli/client.h"

#include <stdlib.h>
#include <string.h>

#define TIME_LIMIT_SECONDS 120

static void add_header(GStrvBuilder *headers, const char *name, const char *text)
{
    if (!text)
        return;
    g_autofree char *value = ls_mcp_header_value(text);
    g_autofree char *header = g_strconcat(name, ": ", value, NULL);
    g_strv_builder_add(headers, header);
}

static char **headers_for(const json_t *message)
{
    LsMcpHeaders meant = ls_mcp_headers_for(message);
    g_autoptr(GStrvBuilder) headers = g_strv_builder_new();
    add_header(headers, LS_MCP_VERSION_HEADER, meant.version);
    add_header(headers, LS_MCP_METHOD_HEADER, meant.method);
    add_header(headers, LS_MCP_NAME_HEADER, meant.name);
    return g_strv_builder_end(headers);
}

/* NULL if none is due. The client waits for its id, so a request is answered under that whatever goes wrong.
 */
static json_t *answer_to(const char *path, const char *line, size_t length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) message = ls_json_parse(line, length, NULL, &error);
    if (!message)
        return ls_mcp_error(NULL, LS_RPC_PARSE_ERROR, error->message);
    g_auto(GStrv) headers = headers_for(message);
    g_autoptr(json_t) answer =
        ls_client_relay(path, (const char *const *)headers, message, TIME_LIMIT_SECONDS, &error);
    json_t *id = json_object_get(message, "id");
    bool is_notice = ls_json_text(message, "method") && !id;
    if (is_notice || (!error && json_is_null(answer)))
        return NULL;
    if (!json_is_array(answer) && !ls_json_text(answer, "jsonrpc"))
        return ls_mcp_error(id, LS_RPC_INTERNAL_ERROR,
                            error ? error->message : "LIFESTREAM_URL is no lifestream server");
    if (id && json_is_null(json_object_get(answer, "id")))
        json_object_set(answer, "id", id);
    return g_steal_pointer(&answer);
}

int ls_verb_mcp(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(ls_command_parse(argc, argv, NULL), &error))
        return ls_command_fail(error);
    g_autoptr(GString) path = g_string_new("/mcp");
    ls_path_add_zone(path);

    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) >= 0;) {
        bool is_blank = strspn(line, " \t\r\n") == (size_t)length;
        g_autoptr(json_t) answer = is_blank ? NULL : answer_to(path->str, line, (size_t)length);
        g_autofree char *text = answer ? ls_json_dump(answer) : NULL;
        if (text && (puts(text) == EOF || fflush(stdout) != 0))
            break;
    }
    free(line);
    return LS_EXIT_OK;
}
