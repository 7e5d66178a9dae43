/* POST /v1/events */
#include "commands/emit.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

#include <string.h>

/* The body's one event, or its array of them, or an array of the values that follow one another in it. */
static json_t *read_events(const GString *body, GError **error)
{
    const char *end = body->str + body->len;
    const char *at = body->str + (g_str_has_prefix(body->str, LS_BOM) ? strlen(LS_BOM) : 0);
    at += strspn(at, " \t\r\n");
    if (*at == '[' || at == end)
        return ls_json_parse(at, (size_t)(end - at), NULL, error);
    if (!ls_json_check_size(body->str, body->len, error))
        return NULL;

    g_autoptr(json_t) objects = json_array();
    for (size_t used = 0; at < end && json_array_size(objects) <= LS_EMIT_MAX_EVENTS;
         at += used + strspn(at + used, " \t\r\n")) {
        json_t *object = ls_json_parse(at, (size_t)(end - at), &used, error);
        if (!object) {
            if (json_array_size(objects) > 0)
                g_prefix_error(error, "[%zu]: ", json_array_size(objects));
            return NULL;
        }
        json_array_append_new(objects, object);
    }
    return json_incref(json_array_size(objects) == 1 ? json_array_get(objects, 0) : objects);
}

static bool post_events(LsRequest *request, GError **error)
{
    g_autoptr(json_t) events = read_events(request->body, error);
    return events && ls_command_emit(ls_request_write(request), events, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

const LsRoute ls_event_routes[] = {
    { "POST", "/v1/events", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 16 * LS_MIB, post_events },
    { 0 },
};
