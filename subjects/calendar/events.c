#include "subjects/calendar/events.h"

#include "common/error.h"
#include "common/text.h"
#include "subjects/calendar/appointment.h"

static bool check(const LsEvent *event, char **subject_id, GError **error)
{
    const LsAppointment *appointment = LS_PAYLOAD(AppointmentScheduled, event);
    LsMoment start, end;
    if (!ls_appointment_times(appointment, &start, &end, error))
        return false;
    if (*appointment->status && !ls_appointment_is_status(appointment->status))
        return ls_fail(error, LS_ERROR_INVALID,
                       "status: must be confirmed, tentative, declined or cancelled");
    *subject_id = *appointment->uid ? ls_appointment_id(appointment->uid, appointment->occurrence)
                                    : ls_appointment_id(appointment->title, appointment->starts);
    return true;
}

static char *describe(const LsEvent *event)
{
    const LsAppointment *appointment = LS_PAYLOAD(AppointmentScheduled, event);
    return g_strconcat(ls_text_or(appointment->title, "An appointment"),
                       g_str_equal(appointment->status, "cancelled") ? " (cancelled)" : "", NULL);
}

#define APPOINTMENT_TYPE(name, access)                                                           \
    {                                                                                            \
        LS_EVENT_TYPE(name, LS_APPOINTMENT, appointment_scheduled, access), .check = check,      \
                                                                            .describe = describe \
    }

const LsEventType ls_appointment_scheduled = APPOINTMENT_TYPE("appointment.scheduled", SAVE);
const LsEventType ls_appointment_repeated = APPOINTMENT_TYPE("appointment.repeated", SAVE);
const LsEventType ls_appointment_removed = APPOINTMENT_TYPE("appointment.removed", FULL);
