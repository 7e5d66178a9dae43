/* Times are microseconds since 1970 UTC, as g_get_real_time() gives them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_TIME_NONE G_MININT64

typedef struct {
    char text[28];
} LsTimeText;

/* The time now, but never the same twice, so that a process's events fold in the order it made them. It
 * follows a clock that is set back by more than a second. */
gint64 ls_time_stamp(void);

/* Years 1 to 9999: what protobuf, RFC 3339 and PostgreSQL all hold. */
bool ls_time_in_range(gint64 time);

/* 2026-03-01T09:30:00.123456Z */
LsTimeText ls_time_format(gint64 time);

/* Reads ISO 8601. A time with no zone is UTC, and a date alone is its first instant. */
bool ls_time_parse(const char *text, gint64 *time, GError **error);

/* The same, where a time with no zone is in @zone. */
bool ls_time_parse_in(const char *text, GTimeZone *zone, gint64 *time, GError **error);

gint64 ls_time_from_date(GDateTime *date);
