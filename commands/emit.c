#include "commands/emit.h"

#include "commands/saver.h"
#include "common/error.h"
#include "common/event-json.h"
#include "subjects/calendar/appointment.h"

/* An appointment occurs when it starts, whenever it was posted: forgetting a span of time goes by that. */
static LsEvent *read_event(json_t *object, const LsDraft *defaults, GError **error)
{
    g_autoptr(LsEvent) event = ls_event_from_json(object, defaults, error);
    LsMoment start;
    if (!event || g_strcmp0(event->type->subject, LS_APPOINTMENT) != 0 ||
        !ls_moment_parse(LS_PAYLOAD(AppointmentScheduled, event)->starts, &start))
        return g_steal_pointer(&event);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(json_t) dated = json_copy(object);
    json_object_set_new(dated, "occurred_at", ls_json_from_time(ls_moment_in(start, zone)));
    return ls_event_from_json(dated, defaults, error);
}

static bool add_event(LsWrite *write, json_t *object, json_t *receipts, GError **error)
{
    /* One that is held back may send the same again with its full rights. */
    const LsCaller *caller = ls_write_origin(write)->caller;
    if (caller->access == LS_ACCESS_SAVE && !caller->held_back)
        ls_saver_confine_ids(caller, object);
    /* Each is a root of its own, unless it says otherwise. */
    LsDraft defaults = ls_write_draft(write, &ls_undeclared, NULL);
    defaults.correlation_id = NULL;
    LsEvent *event = read_event(object, &defaults, error);
    return ls_write_add(write, event) && ls_write_allowed(write, event, error) &&
           json_array_append_new(receipts, ls_receipt_for(event)) == 0;
}

bool ls_command_emit(LsWrite *write, json_t *events, GError **error)
{
    g_autoptr(json_t) receipts = json_array();
    if (!json_is_array(events))
        return add_event(write, events, receipts, error) &&
               ls_write_set_receipt(write, json_incref(json_array_get(receipts, 0)));
    if (json_array_size(events) > LS_EMIT_MAX_EVENTS)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "a request may hold up to %d events", LS_EMIT_MAX_EVENTS);
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!add_event(write, json_array_get(events, i), receipts, error)) {
            g_prefix_error(error, "[%zu].", i);
            return false;
        }
    }
    return ls_write_set_receipt(write, json_pack("{s:O}", "items", receipts));
}
