#include "services/fetcher/feeds/pace.h"

#include "common/id.h"

/* By default a day's silence makes the wait an hour and a half, and eight days' half a day. */
#define QUIET_SHARE 16
#define QUIET_MOST_INTERVALS 24
#define FAILING_MOST_INTERVALS 48
#define SPREAD 0.1

GTimeSpan ls_pace_delay(GTimeSpan interval, const LsFeedMood *mood, double luck)
{
    GTimeSpan longest = MAX(interval, G_TIME_SPAN_DAY);
    GTimeSpan quiet = MIN(mood->quiet_for / QUIET_SHARE, QUIET_MOST_INTERVALS * interval);
    GTimeSpan failing = MIN(mood->failing_for, FAILING_MOST_INTERVALS * interval);
    GTimeSpan delay = CLAMP(MAX(quiet, failing), interval, longest);
    delay = MAX(delay, MIN(mood->asked, LS_PACE_LONGEST_PAUSE));
    return delay + (GTimeSpan)((double)delay * SPREAD * luck);
}

gint64 ls_pace_first(GTimeSpan interval, const char *feed_id, gint64 now)
{
    LsDigest digest = ls_digest(feed_id, strlen(feed_id));
    digest.text[15] = '\0';
    gint64 moment = g_ascii_strtoll(digest.text, NULL, 16) % interval;
    return now + interval - (now - moment) % interval;
}
