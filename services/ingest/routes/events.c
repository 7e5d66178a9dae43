/* POST /v1/events */
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"

#include <string.h>

#define MAX_EVENTS 10000

/* The body's events: those of an array, or the values that follow one another. */
static json_t *read_objects(const GString *body, bool *single, GError **error)
{
    const char *end = body->str + body->len;
    const char *at = body->str + (g_str_has_prefix(body->str, LS_BOM) ? strlen(LS_BOM) : 0);
    at += strspn(at, " \t\r\n");
    if (*at == '[' || at == end)
        return ls_json_parse(at, (size_t)(end - at), NULL, error);
    if (!ls_json_check_size(body->str, body->len, error))
        return NULL;

    g_autoptr(json_t) objects = json_array();
    for (size_t used = 0; at < end && json_array_size(objects) <= MAX_EVENTS;
         at += used + strspn(at + used, " \t\r\n")) {
        json_t *object = ls_json_parse(at, (size_t)(end - at), &used, error);
        if (!object) {
            if (json_array_size(objects) > 0)
                g_prefix_error(error, "[%zu]: ", json_array_size(objects));
            return NULL;
        }
        json_array_append_new(objects, object);
    }
    *single = json_array_size(objects) == 1;
    return g_steal_pointer(&objects);
}

static bool add_event(LsWrite *write, json_t *object, json_t *receipts, GError **error)
{
    /* Each is a root of its own, unless it says otherwise. */
    LsDraft defaults = ls_write_draft(write, &ls_undeclared, NULL);
    defaults.correlation_id = NULL;
    LsEvent *event = ls_event_from_json(object, &defaults, error);
    return ls_write_add(write, event) && ls_write_allowed(write, event, error) &&
           json_array_append_new(receipts, ls_write_receipt(event)) == 0;
}

static bool post_events(LsRequest *request, GError **error)
{
    bool single = false;
    g_autoptr(json_t) objects = read_objects(request->body, &single, error);
    if (!objects)
        return false;
    if (json_array_size(objects) > MAX_EVENTS)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "a request may hold up to %d events", MAX_EVENTS);

    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    g_autoptr(json_t) receipts = json_array();
    for (size_t i = 0; i < json_array_size(objects); i++) {
        if (add_event(write, json_array_get(objects, i), receipts, error))
            continue;
        if (!single)
            g_prefix_error(error, "[%zu].", i);
        return false;
    }
    json_t *receipt =
        single ? json_incref(json_array_get(receipts, 0)) : json_pack("{s:O}", "items", receipts);
    /* From the commit on, the receipt is another thread's. */
    g_clear_pointer(&receipts, json_decref);
    return ls_write_commit(write, MHD_HTTP_CREATED, receipt, NULL);
}

const LsRoute ls_event_routes[] = {
    { "POST", "/v1/events", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 16 * LS_MIB, post_events },
    { 0 },
};
