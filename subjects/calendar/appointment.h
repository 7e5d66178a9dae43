/* An appointment is one occurrence of an event in a calendar. Its latest event says all there is of it. */
#pragma once

#include "common/event.h"
#include "common/id.h"

#define LS_APPOINTMENT "appointment"
#define LS_APPOINTMENT_REMOVED "removed" /* the status of one that its calendar no longer has */

typedef Ls__AppointmentScheduled LsAppointment;

/* A start or an end. */
typedef struct {
    gint64 time; /* unless it is zoned, what the clocks show, as if they were in UTC */
    bool zoned;
    bool is_date;
} LsMoment;

/* Reads 2026-03-01, 2026-03-01T09:30:00, or such a time with a zone. */
bool ls_moment_parse(const char *text, LsMoment *moment);

/* When that is for someone in @zone. */
gint64 ls_moment_in(LsMoment moment, GTimeZone *zone);

/* An end that is missing means a day if @appointment starts with a date, and otherwise no time. */
bool ls_appointment_times(const LsAppointment *appointment, LsMoment *start, LsMoment *end, GError **error);

/* It does not depend on the calendar, so an event that arrives in two ways is one subject. */
char *ls_appointment_id(const char *uid, const char *occurrence);

/* Of its title, location and description. */
LsDigest ls_appointment_digest(const LsAppointment *appointment);

/* confirmed, tentative, declined or cancelled */
bool ls_appointment_is_status(const char *status);

/* Whether one with that status takes place, and with the user. */
bool ls_appointment_is_on(const char *status);
