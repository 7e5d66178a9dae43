/* When a feed is polled. No clock, and no memory but what the log has too, so a restart changes little. */
#pragma once

#include "common/clock.h"

/* The longest that a site's Retry-After is obeyed. */
#define LS_PACE_LONGEST_PAUSE G_TIME_SPAN_DAY

typedef struct {
    GTimeSpan quiet_for;   /* since its newest item */
    GTimeSpan failing_for; /* or 0 */
    GTimeSpan asked;       /* the pause that the site wants, or 0 */
} LsFeedMood;

/* How long after one poll the next comes: @interval for a lively feed. @luck, from 0 to 1, spreads out feeds
 * that were polled together. */
GTimeSpan ls_pace_delay(GTimeSpan interval, const LsFeedMood *mood, double luck);

/* The first poll after a start. Each feed has its own moment in every @interval, so they do not all come at
 * once, and starting again and again polls none more often. */
gint64 ls_pace_first(GTimeSpan interval, const char *feed_id, gint64 now);
