/* Has the materializer make the state anew from the ledger, a step at a time. */
#include "recovery/recovery.h"

/* The last step counts the whole library. */
#define STEP_LIMIT (600 * G_TIME_SPAN_SECOND)
#define MAX_EXAMPLES 100

static void add_number(json_t *total, const json_t *step, const char *key)
{
    json_t *sum = json_object_get(total, key);
    json_integer_set(sum, json_integer_value(sum) + ls_json_int(step, key));
}

void ls_recovery_rebuild(LsStream *stream, bool repair, gint64 events,
                         bool (*report)(const json_t *totals, void *data), void *data)
{
    g_autoptr(json_t) ask = json_pack("{s:b}", "repair", repair);
    g_autoptr(json_t) total = json_pack("{s:i, s:I, s:i, s:b, s:b}", "events", 0, "of_about",
                                        (json_int_t)events, "different", 0, "repair", repair, "done", false);
    g_autoptr(json_t) examples = json_array();
    for (bool done = false; !done;) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) step = ls_stream_request(stream, LS_REBUILD_SUBJECT, ask, STEP_LIMIT, &error);
        add_number(total, step, "events");
        add_number(total, step, "different");
        if (json_array_size(examples) < MAX_EXAMPLES)
            json_array_extend(examples, json_object_get(step, "examples"));
        json_object_set(ask, "above", json_object_get(step, "next"));
        done = !ls_json_text(step, "next");
        if (error)
            json_object_set_new(total, "error",
                                json_sprintf("the materializer did not go on: %s", error->message));
        else if (done)
            json_object_update_new(total, json_pack("{s:b, s:O}", "done", true, "examples", examples));
        done |= !report(total, data);
    }
}
