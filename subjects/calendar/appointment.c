#include "subjects/calendar/appointment.h"

#include "common/error.h"
#include "common/text.h"

#include <string.h>

#define DATE_LENGTH 10
#define ID_DIGITS 32

bool ls_moment_parse(const char *text, LsMoment *moment)
{
    size_t length = strlen(text);
    if (length < DATE_LENGTH || text[4] != '-' || text[7] != '-')
        return false;
    *moment = (LsMoment){ .zoned = strpbrk(text + DATE_LENGTH, "Zz+-"), .is_date = length == DATE_LENGTH };
    /* With room on both sides, for any zone and for a day's length. */
    return ls_time_parse(text, &moment->time, NULL) && ls_time_in_range(moment->time - 2 * G_TIME_SPAN_DAY) &&
           ls_time_in_range(moment->time + 2 * G_TIME_SPAN_DAY);
}

gint64 ls_moment_in(LsMoment moment, GTimeZone *zone)
{
    if (moment.zoned)
        return moment.time;
    gint64 seconds = moment.time / G_USEC_PER_SEC;
    int interval = g_time_zone_adjust_time(zone, G_TIME_TYPE_DAYLIGHT, &seconds);
    return (seconds - g_time_zone_get_offset(zone, interval)) * G_USEC_PER_SEC;
}

bool ls_appointment_times(const LsAppointment *appointment, LsMoment *start, LsMoment *end, GError **error)
{
    if (!ls_moment_parse(appointment->starts, start))
        return ls_fail(error, LS_ERROR_INVALID,
                       "starts: must be a date or a time, such as 2026-03-01T09:30:00Z");
    *end = *start;
    end->time += start->is_date ? G_TIME_SPAN_DAY : 0;
    return ls_is_empty(appointment->ends) ||
           (ls_moment_parse(appointment->ends, end) && end->zoned == start->zoned &&
            end->is_date == start->is_date && end->time >= start->time + start->is_date) ||
           ls_fail(error, LS_ERROR_INVALID, "ends: must be written as starts is, and come after it");
}

char *ls_appointment_id(const char *uid, const char *occurrence)
{
    g_autofree char *key = g_strjoin("\n", uid, occurrence, NULL);
    return g_strdup_printf(LS_APPOINTMENT ":%.*s", ID_DIGITS, ls_digest(key, strlen(key)).text);
}

LsDigest ls_appointment_digest(const LsAppointment *appointment)
{
    g_autofree char *texts =
        g_strjoin("\x1F", appointment->title, appointment->location, appointment->description, NULL);
    return ls_digest(texts, strlen(texts));
}

bool ls_appointment_is_on(const char *status)
{
    return g_str_equal(status, "confirmed") || g_str_equal(status, "tentative");
}

bool ls_appointment_is_status(const char *status)
{
    return ls_appointment_is_on(status) || g_str_equal(status, "declined") ||
           g_str_equal(status, "cancelled");
}
