#include "common/clock.h"

#include "common/error.h"

#include <stdatomic.h>
#include <string.h>
#include <time.h>

#define FIRST_SECOND (-62135596800LL)
#define LAST_SECOND 253402300799LL

gint64 ls_time_stamp(void)
{
    static _Atomic gint64 latest;
    gint64 previous = atomic_load(&latest);
    gint64 now = g_get_real_time();
    for (;;) {
        bool set_back = previous - now > G_TIME_SPAN_SECOND;
        gint64 stamp = set_back ? now : MAX(now, previous + 1);
        if (atomic_compare_exchange_weak(&latest, &previous, stamp))
            return stamp;
        now = g_get_real_time();
    }
}

bool ls_time_in_range(gint64 time)
{
    return time >= FIRST_SECOND * G_USEC_PER_SEC && time < (LAST_SECOND + 1) * G_USEC_PER_SEC;
}

LsTimeText ls_time_format(gint64 time)
{
    gint64 micros = ((time % G_USEC_PER_SEC) + G_USEC_PER_SEC) % G_USEC_PER_SEC;
    time_t seconds = (time - micros) / G_USEC_PER_SEC;
    struct tm utc;
    gmtime_r(&seconds, &utc);

    LsTimeText formatted;
    g_snprintf(formatted.text, sizeof formatted.text, "%04d-%02d-%02dT%02d:%02d:%02d.%06dZ",
               utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec,
               (int)micros);
    return formatted;
}

gint64 ls_time_from_date(GDateTime *date)
{
    /* g_date_time_to_unix() rounds towards zero, which is wrong before 1970. */
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    return g_date_time_difference(date, epoch);
}

/* GLib insists on the time of day and its seconds, which ISO 8601 does not. */
static char *complete(const char *text)
{
    const size_t date = strlen("2026-03-01");
    const size_t minute = strlen("2026-03-01T09:30");
    size_t length = strlen(text);
    if (length == date)
        return g_strconcat(text, "T00:00:00", NULL);
    if (length >= minute && text[minute - 3] == ':' && text[minute] != ':')
        return g_strdup_printf("%.*s:00%s", (int)minute, text, text + minute);
    return g_strdup(text);
}

bool ls_time_parse(const char *text, gint64 *time, GError **error)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    return ls_time_parse_in(text, utc, time, error);
}

bool ls_time_parse_in(const char *text, GTimeZone *zone, gint64 *time, GError **error)
{
    g_autofree char *whole = complete(text);
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(whole, zone);
    if (!parsed)
        return ls_fail(error, LS_ERROR_INVALID, "not a time such as 2026-03-01T09:30:00Z");
    *time = ls_time_from_date(parsed);
    return ls_time_in_range(*time) || ls_fail(error, LS_ERROR_INVALID, "not within the years 1 to 9999");
}
