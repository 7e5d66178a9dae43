#include "query/days/period.h"

#include "common/clock.h"
#include "common/db.h"
#include "common/error.h"
#include "common/text.h"

#include <string.h>

#define SECONDS_A_DAY 86400
#define JULIAN_1970 719163
/* A year's margin keeps every instant of every period within what our times can hold. */
#define FIRST_YEAR 2
#define LAST_YEAR 9998

static gint64 wall_clock(GTimeZone *zone, gint64 second)
{
    return second +
           g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, second));
}

/* Where the clocks change at midnight, a day has no 00:00 or has two, and a zone that crosses the date line
 * skips a day. So this looks for the first second whose date is not earlier. */
static gint64 start_of_day(GTimeZone *zone, guint32 julian)
{
    gint64 midnight = ((gint64)julian - JULIAN_1970) * SECONDS_A_DAY;
    gint64 before = midnight - SECONDS_A_DAY;
    gint64 within = midnight + SECONDS_A_DAY;
    gint64 usual = midnight - (wall_clock(zone, before) - before);
    if (wall_clock(zone, usual) == midnight && wall_clock(zone, usual - 1) < midnight)
        return usual * G_USEC_PER_SEC;
    while (within - before > 1) {
        gint64 middle = before + (within - before) / 2;
        *(wall_clock(zone, middle) < midnight ? &before : &within) = middle;
    }
    return within * G_USEC_PER_SEC;
}

/* Moves @date to the first day of its period, and returns how many days that has. */
static guint find_first_day(LsPeriodUnit unit, GDate *date)
{
    GDateYear year = g_date_get_year(date);
    switch (unit) {
    case LS_PERIOD_WEEK:
        g_date_subtract_days(date, g_date_get_weekday(date) - G_DATE_MONDAY);
        return 7;
    case LS_PERIOD_MONTH:
        g_date_set_day(date, 1);
        return g_date_get_days_in_month(g_date_get_month(date), year);
    case LS_PERIOD_YEAR:
        g_date_set_dmy(date, 1, G_DATE_JANUARY, year);
        return g_date_is_leap_year(year) ? 366 : 365;
    default:
        return 1;
    }
}

LsPeriod *ls_period_new(LsPeriodUnit unit, const GDate *date, GTimeZone *zone)
{
    LsPeriod *period = g_new(LsPeriod, 1);
    *period = (LsPeriod){ unit, g_time_zone_ref(zone), *date };
    period->days = find_first_day(unit, &period->first);
    period->bounds = g_new(gint64, period->days + 1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint day = 0; day <= period->days; day++) {
        period->bounds[day] = start_of_day(zone, g_date_get_julian(&period->first) + day);
        g_ptr_array_add(texts, ls_db_time_text(period->bounds[day]));
    }
    period->since = period->bounds[0];
    period->until = period->bounds[period->days];
    period->since_text = ls_db_time_text(period->since);
    period->until_text = ls_db_time_text(period->until);
    period->bounds_text = ls_db_list(texts);
    return period;
}

void ls_period_free(LsPeriod *period)
{
    if (!period)
        return;
    g_time_zone_unref(period->zone);
    g_free(period->bounds);
    g_free(period->since_text);
    g_free(period->until_text);
    g_free(period->bounds_text);
    g_free(period);
}

static bool has_shape(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '9' ? !g_ascii_isdigit(*text) : *text != *shape)
            return false;
    return !*text;
}

static guint number_at(const char *text)
{
    return (guint)g_ascii_strtoull(text, NULL, 10);
}

static bool set_date(GDate *date, guint year, guint month, guint day)
{
    bool valid = year >= FIRST_YEAR && year <= LAST_YEAR && g_date_valid_dmy(day, month, year);
    if (valid)
        g_date_set_dmy(date, day, month, year);
    return valid;
}

/* The 4th of January is always in the first week. */
static bool set_week(GDate *date, guint year, guint week)
{
    if (week == 0 || !set_date(date, year, 1, 4))
        return false;
    g_date_add_days(date, 7 * (week - 1));
    return g_date_get_iso8601_week_of_year(date) == week;
}

static bool read_name(const char *name, LsPeriodUnit *unit, GDate *date)
{
    static const char *const shapes[] = { "9999-99-99", "9999-W99", "9999-99", "9999" };
    for (*unit = LS_PERIOD_DAY; !has_shape(name, shapes[*unit]); ++*unit)
        if (*unit == LS_PERIOD_YEAR)
            return false;
    if (*unit == LS_PERIOD_WEEK)
        return set_week(date, number_at(name), number_at(name + strlen("2026-W")));
    return set_date(date, number_at(name), *unit == LS_PERIOD_YEAR ? 1 : number_at(name + strlen("2026-")),
                    *unit == LS_PERIOD_DAY ? number_at(name + strlen("2026-03-")) : 1);
}

/* GLib would take a path too, and open whatever file that names. Among the zones' files, those that are no
 * zone have names in lower case. */
GTimeZone *ls_zone_find(const char *name)
{
    if (!name)
        return g_time_zone_new_utc();
    bool is_name = (g_ascii_isupper(*name) || strchr("+-<", *name)) && !strstr(name, "..");
    return is_name ? g_time_zone_new_identifier(name) : NULL;
}

/* PostgreSQL reads an offset as POSIX does, with east negative. */
char *ls_zone_for_sql(const char *zone)
{
    zone = ls_text_or(zone, "UTC");
    return *zone == '+' || *zone == '-' ? g_strconcat(*zone == '+' ? "-" : "+", zone + 1, NULL)
                                        : g_strdup(zone);
}

LsPeriod *ls_period_parse(const char *name, const char *zone, GError **error)
{
    LsPeriodUnit unit;
    GDate date = { 0 };
    g_autoptr(GTimeZone) found = ls_zone_find(zone);
    if (!read_name(name, &unit, &date))
        ls_fail(error, LS_ERROR_INVALID, "date: must be such as 2026-03-01, 2026-W09, 2026-03 or 2026");
    else if (!found)
        ls_fail(error, LS_ERROR_INVALID, "zone: must be a time zone such as Europe/Berlin");
    else
        return ls_period_new(unit, &date, found);
    return NULL;
}

static LsDateText name_of(LsPeriodUnit unit, guint32 julian)
{
    static const char *const formats[] = { "%4Y-%m-%d", "%4G-W%V", "%4Y-%m", "%4Y" };
    LsDateText name = { "" };
    GDate date = { 0 };
    g_date_set_julian(&date, julian);
    g_date_strftime(name.text, sizeof name.text, formats[unit], &date);
    return name;
}

LsDateText ls_period_name(const LsPeriod *period, int step)
{
    guint32 first = g_date_get_julian(&period->first);
    LsDateText name = name_of(period->unit, step > 0 ? first + period->days : first - (step < 0));
    guint year = number_at(name.text);
    return year >= FIRST_YEAR && year <= LAST_YEAR ? name : (LsDateText){ "" };
}

LsDateText ls_period_date(const LsPeriod *period, guint day)
{
    return name_of(LS_PERIOD_DAY, g_date_get_julian(&period->first) + day);
}

guint ls_period_day_of(const LsPeriod *period, gint64 time)
{
    guint day = 0;
    while (day + 1 < period->days && time >= period->bounds[day + 1])
        day++;
    return day;
}
