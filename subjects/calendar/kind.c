#include "common/text.h"
#include "subjects/calendar/appointment.h"
#include "subjects/calendar/events.h"
#include "subjects/projection.h"
#include "subjects/words/searchable.h"

/* The state is the event that counts. */
static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    const LsEvent *latest = NULL;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        /* A token that may only save adds appointments, and changes none but its own. */
        bool may = !event->save_only || !latest ||
                   (latest->save_only &&
                    g_strcmp0(ls_event_metadata(event, "token"), ls_event_metadata(latest, "token")) == 0);
        if (may && event->type->descriptor == &ls__appointment_scheduled__descriptor)
            latest = event;
    }
    return latest ? ls_event_ref(latest) : NULL;
}

static void free_state(void *state)
{
    if (state)
        ls_event_unref(state);
}

static const char *status_of(const LsEvent *event)
{
    return event->type == &ls_appointment_removed
               ? LS_APPOINTMENT_REMOVED
               : ls_text_or(LS_PAYLOAD(AppointmentScheduled, event)->status, "confirmed");
}

static void project(const void *state, LsProjection *projection)
{
    const LsEvent *event = state;
    LsMoment start, end;
    if (!event || !ls_appointment_times(LS_PAYLOAD(AppointmentScheduled, event), &start, &end, NULL))
        return;
    const LsAppointment *appointment = LS_PAYLOAD(AppointmentScheduled, event);
    projection->display_name = g_strdup(appointment->title);
    LsRow row = ls_projection_row(projection, "appointments");
    ls_row_text(row, "calendar", appointment->calendar);
    ls_row_text(row, "calendar_id", appointment->calendar_id);
    ls_row_text(row, "uid", appointment->uid);
    ls_row_text(row, "occurrence", appointment->occurrence);
    ls_row_text(row, "title", appointment->title);
    ls_row_text(row, "location", appointment->location);
    ls_row_text(row, "description", appointment->description);
    ls_row_text(row, "starts", appointment->starts);
    ls_row_text(row, "ends", appointment->ends);
    ls_row_time(row, "starts_at", start.time);
    ls_row_time(row, "ends_at", end.time);
    ls_row_bool(row, "zoned", start.zoned);
    ls_row_bool(row, "all_day", start.is_date);
    ls_row_text(row, "status", status_of(event));
    ls_row_bool(row, "repeated", event->type == &ls_appointment_repeated);
    ls_row_text(row, "digest", ls_appointment_digest(appointment).text);
    ls_row_time(row, "received_at", event->received_at);
}

static LsSearchable *make_searchable(const void *state)
{
    const LsEvent *event = state;
    if (!event || event->type != &ls_appointment_scheduled || !ls_appointment_is_on(status_of(event)))
        return NULL;
    const LsAppointment *appointment = LS_PAYLOAD(AppointmentScheduled, event);
    LsSearchable *searchable = ls_searchable_new(NULL, event->occurred_at, event->received_at);
    ls_searchable_add(searchable, LS_FIELD_TITLE, appointment->title);
    ls_searchable_add(searchable, LS_FIELD_DETAILS, appointment->location);
    ls_searchable_add(searchable, LS_FIELD_NOTES, appointment->description);
    return searchable;
}

const LsKind ls_appointment_kind = {
    .subject = LS_APPOINTMENT,
    .event_types =
        LS_EVENT_TYPES(&ls_appointment_scheduled, &ls_appointment_repeated, &ls_appointment_removed),
    .fold = fold,
    .free = free_state,
    .project = project,
    .tables = LS_TABLES("appointments"),
    .found_as = LS_APPOINTMENT,
    .searchable = make_searchable,
};
