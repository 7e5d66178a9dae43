/* Some days of the calendar, as they fell in one time zone. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    LS_PERIOD_DAY,
    LS_PERIOD_WEEK,
    LS_PERIOD_MONTH,
    LS_PERIOD_YEAR,
} LsPeriodUnit;

typedef struct {
    char text[16];
} LsDateText;

typedef struct {
    LsPeriodUnit unit;
    GTimeZone *zone;
    GDate first;
    guint days;
    gint64 since; /* inclusive */
    gint64 until; /* exclusive */
    /* Day i lasts from bounds[i] until before bounds[i + 1]. That need not be 24 hours. */
    gint64 *bounds;

    /* The last three as parameters for SQL: two timestamptz and a timestamptz[]. */
    char *since_text;
    char *until_text;
    char *bounds_text;
} LsPeriod;

/* By a name such as Europe/Berlin or +05:30, or UTC for NULL. NULL if there is no such zone. */
GTimeZone *ls_zone_find(const char *name);

/* The same name as PostgreSQL takes it. */
char *ls_zone_for_sql(const char *zone);

/* @name is 2026-03-01, 2026-W09, 2026-03 or 2026. @zone is such as Europe/Berlin, or NULL for UTC. */
LsPeriod *ls_period_parse(const char *name, const char *zone, GError **error);

/* The period of that unit which has @date in it. */
LsPeriod *ls_period_new(LsPeriodUnit unit, const GDate *date, GTimeZone *zone);

void ls_period_free(LsPeriod *period);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsPeriod, ls_period_free)

/* The name of the period itself if @step is 0, of the one before it if -1, and of the one after it if 1.
 * It is empty where the calendar ends. */
LsDateText ls_period_name(const LsPeriod *period, int step);

/* 2026-03-01 for its day number @day, from 0. With @day at .days, that is the day after it. */
LsDateText ls_period_date(const LsPeriod *period, guint day);

/* The number of the day that has @time in it, or else of the nearest. */
guint ls_period_day_of(const LsPeriod *period, gint64 time);
