/* A calendar's times and time zones. Times are seconds since 1970 here. */
#pragma once

#include <glib.h>
#include <libical/ical.h>
#include <stdbool.h>

#define LS_ICAL_HOUR ((gint64)3600)
#define LS_ICAL_DAY (24 * LS_ICAL_HOUR)

typedef struct LsIcalZone LsIcalZone;
typedef struct LsIcalZones LsIcalZones;

typedef struct {
    gint64 wall;            /* what the clocks show, as if they were in UTC */
    const LsIcalZone *zone; /* NULL for a date, and for a time that is the same in every zone */
    bool is_date;
} LsIcalTime;

typedef struct {
    char text[24];
} LsIcalTimeText;

/* Those of one VCALENDAR, which must outlast them. @home, which may be NULL, is for times that have none. */
LsIcalZones *ls_ical_zones_new(icalcomponent *calendar, const char *home);
void ls_ical_zones_free(LsIcalZones *zones);

/* Whether a time named a zone that nothing defines, and was read as having none. */
bool ls_ical_zones_lacked_one(const LsIcalZones *zones);

/* Reads @value in the zone that @property names. False if there is no such time. */
bool ls_ical_time_read(LsIcalZones *zones, icalproperty *property, struct icaltimetype value,
                       LsIcalTime *time);

/* The same for the first property of that kind. */
bool ls_ical_time_of(LsIcalZones *zones, icalcomponent *event, icalproperty_kind kind, LsIcalTime *time);

/* Of a time without a zone, its .wall. */
gint64 ls_ical_instant(LsIcalTime time);

/* What the clocks of @zone show at @time. If either has no zone, nothing is converted. */
gint64 ls_ical_wall_in(LsIcalTime time, const LsIcalZone *zone);

/* The day that @time stands for in an all-day event. Servers write a local midnight, or the second before
 * one, in UTC, and do not say whose. */
gint64 ls_ical_day_meant(LsIcalTime time);

gint64 ls_ical_midnight(gint64 wall);
gint64 ls_ical_wall(struct icaltimetype value);
struct icaltimetype ls_ical_value(gint64 wall, bool is_date);

/* @instant in the form of @like: a date, a time without a zone, or one in UTC. */
LsIcalTimeText ls_ical_format(gint64 instant, LsIcalTime like);
