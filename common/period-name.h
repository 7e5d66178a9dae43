/* Days, weeks, months and years as people type them. */
#pragma once

#include <glib.h>

/* The name that /v1/days has for @text, as seen at @now. Beside what ls_when_parse() reads, that may be
 * "2026-W09", "2026-03", "2026", "march", "march 2025", "3 march", "week", "this month" or "last year". */
char *ls_period_named(const char *text, GDateTime *now, GError **error);

/* The name that the API has for the zone of @now. */
char *ls_zone_name(GDateTime *now);
