#include "common/stored.h"

#include "common/error.h"
#include "common/json.h"
#include "common/text.h"

json_t *ls_stored_find(LsStream *stream, const json_t *request, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) answer = ls_stream_call(stream, "STREAM.MSG.GET", NULL, request, &failure);
    if (!answer && !g_error_matches(failure, LS_ERROR, LS_ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    json_t *message = json_object_get(answer, "message");
    return message ? json_incref(message) : json_null();
}

LsEvent *ls_stored_event(const json_t *message, LsLane lane)
{
    size_t length;
    g_autofree guint8 *bytes = g_base64_decode(ls_text_or(ls_json_text(message, "data"), ""), &length);
    return ls_event_parse(bytes, length, lane, MAX(ls_json_time(message, "time"), 0), NULL);
}
