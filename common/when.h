/* Times as people type them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads ISO 8601, "now", "today", "yesterday", "3 days ago" and "last tuesday", in the local zone unless
 * the text has its own. A day means its first instant. */
bool ls_when_parse(const char *text, gint64 *time, GError **error);

/* The same, from @now and in its zone. */
bool ls_when_parse_at(const char *text, GDateTime *now, gint64 *time, GError **error);
