#include "services/automator/place.h"

#include "common/config.h"
#include "common/error.h"
#include "common/json.h"
#include "common/text.h"

#define PLACES LS_STREAM_NAME "_PLACES"
#define SUBJECT_START "lifestream.place."
#define LIMIT (2 * G_TIME_SPAN_SECOND)

bool ls_ledger_place_load(LsStream *stream, const char *name, LsLedgerPlace *place, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) request = json_pack("{s:s+}", "last_by_subj", SUBJECT_START, name);
    g_autoptr(json_t) found =
        ls_stream_request(stream, "$JS.API.STREAM.MSG.GET." PLACES, request, LIMIT, &failure);
    if (!found && !g_error_matches(failure, LS_ERROR, LS_ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    size_t length;
    g_autofree guint8 *text =
        g_base64_decode(ls_text_or(ls_json_text(json_object_get(found, "message"), "data"), ""), &length);
    g_autoptr(json_t) stored = json_loadb((const char *)text, length, 0, NULL);
    const char *end_id = ls_text_or(ls_json_text(stored, "end_id"), "");
    *place = (LsLedgerPlace){ 0 };
    if (!ls_uuid_parse(end_id, NULL))
        return true;
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        place->done[lane] = ls_json_int(stored, ls_lane_name(lane));
    place->end = ls_json_int(stored, "end");
    g_strlcpy(place->end_id.text, end_id, sizeof place->end_id.text);
    return true;
}

static bool ask(LsStream *stream, const char *subject, const json_t *request, GError **error)
{
    g_autoptr(json_t) answer = ls_stream_request(stream, subject, request, LIMIT, error);
    return answer != NULL;
}

static bool create_stream(LsStream *stream, GError **error)
{
    g_autoptr(json_t) config = json_pack("{s:s, s:[s], s:i, s:I}", "name", PLACES, "subjects",
                                         SUBJECT_START "*", "max_msgs_per_subject", 1, "num_replicas",
                                         (json_int_t)ls_setting_number("LIFESTREAM_STREAM_REPLICAS"));
    return ask(stream, "$JS.API.STREAM.CREATE." PLACES, config, error);
}

bool ls_ledger_place_store(LsStream *stream, const char *name, const LsLedgerPlace *place, GError **error)
{
    g_autofree char *subject = g_strconcat(SUBJECT_START, name, NULL);
    g_autoptr(json_t) stored =
        json_pack("{s:I, s:s}", "end", (json_int_t)place->end, "end_id", place->end_id.text);
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        json_object_set_new(stored, ls_lane_name(lane), json_integer(place->done[lane]));
    return ask(stream, subject, stored, NULL) ||
           (create_stream(stream, error) && ask(stream, subject, stored, error));
}
