/* libical is given times without a zone, and neither COUNT nor the true UNTIL: a rule repeats what the clocks
 * show. It cannot be interrupted while it looks for the next occurrence, so that search is bounded first. */
#include "reader/calendar/rule.h"

#define MAX_STEPS 250000
#define TOO_OFTEN "recurs too often"

#define ENTRIES(list) count_entries(list, G_N_ELEMENTS(list))

static gint64 count_entries(const short *list, size_t size)
{
    size_t count = 0;
    while (count < size && list[count] != ICAL_RECURRENCE_ARRAY_MAX)
        count++;
    return (gint64)count;
}

/* The seconds from one candidate to the next, where libical tries each and may reject them all. */
static gint64 stride(const struct icalrecurrencetype *rule)
{
    gint64 seconds = rule->freq == ICAL_SECONDLY_RECURRENCE   ? 1
                     : rule->freq == ICAL_MINUTELY_RECURRENCE ? 60
                     : rule->freq == ICAL_HOURLY_RECURRENCE   ? LS_ICAL_HOUR
                                                              : LS_ICAL_DAY;
    gint64 per_step =
        MAX(ENTRIES(rule->by_hour), 1) * MAX(ENTRIES(rule->by_minute), 1) * MAX(ENTRIES(rule->by_second), 1);
    return MAX(seconds * MAX(rule->interval, 1) / per_step, 1);
}

static bool rejects_candidates(const struct icalrecurrencetype *rule)
{
    return ENTRIES(rule->by_month) || ENTRIES(rule->by_month_day) || ENTRIES(rule->by_year_day) ||
           ENTRIES(rule->by_week_no) || (rule->freq < ICAL_WEEKLY_RECURRENCE && ENTRIES(rule->by_day)) ||
           rule->freq < ICAL_DAILY_RECURRENCE;
}

/* For the 30th of February, libical would search thousands of years, whatever UNTIL says. */
static bool names_no_date(const struct icalrecurrencetype *rule)
{
    if (rule->rscale || !ENTRIES(rule->by_month) || !ENTRIES(rule->by_month_day))
        return false;
    for (gint64 i = 0; i < ENTRIES(rule->by_month); i++)
        for (gint64 j = 0; j < ENTRIES(rule->by_month_day); j++)
            if (ABS(rule->by_month_day[j]) <= icaltime_days_in_month(rule->by_month[i], 2000))
                return false;
    return true;
}

/* The last wall time that the rule allows. */
static gint64 last_allowed(const struct icalrecurrencetype *rule, LsIcalTime start, LsIcalZones *zones,
                           icalproperty *property)
{
    LsIcalTime until;
    if (!ls_ical_time_read(zones, property, rule->until, &until))
        return G_MAXINT64;
    if (start.is_date)
        return ls_ical_day_meant(until);
    if (until.is_date)
        return until.wall + LS_ICAL_DAY - 1;
    return icaltime_is_utc(rule->until) ? ls_ical_wall_in(until, start.zone) : until.wall;
}

const char *ls_ical_rule_expand(struct icalrecurrencetype rule, LsIcalTime start, gint64 since, gint64 until,
                                LsIcalZones *zones, icalproperty *property, GArray *walls, gint64 *budget)
{
    gint64 last = MIN(last_allowed(&rule, start, zones, property), until - 1);
    if (start.wall > last)
        return NULL;
    bool has_start = icalproperty_isa(property) != ICAL_EXRULE_PROPERTY;
    if (has_start && start.wall >= since)
        g_array_append_val(walls, start.wall);
    if (names_no_date(&rule))
        return NULL;
    if (rule.freq == ICAL_NO_RECURRENCE || (start.is_date && rule.freq < ICAL_DAILY_RECURRENCE))
        return "has a rule that cannot be read";

    gint64 left = rule.count > 0 ? rule.count - has_start : G_MAXINT64;
    bool cut_short = rejects_candidates(&rule) && (last - start.wall) / stride(&rule) > MAX_STEPS;
    if (cut_short && rule.count == 0)
        return TOO_OFTEN;
    if (cut_short)
        last = start.wall + MAX_STEPS * stride(&rule);
    rule.count = 0;
    rule.until = ls_ical_value(last, start.is_date);

    icalerror_clear_errno();
    icalrecur_iterator *iterator = icalrecur_iterator_new(rule, ls_ical_value(start.wall, start.is_date));
    if (!iterator) {
        *budget -= MAX_STEPS;
        return "has a rule that cannot be followed";
    }
    gint64 steps = 0;
    gint64 reached = start.wall;
    while (left > 0 && steps < MAX_STEPS && walls->len <= LS_ICAL_MAX_OCCURRENCES) {
        struct icaltimetype next = icalrecur_iterator_next(iterator);
        reached = icaltime_is_null_time(next) ? G_MAXINT64 : ls_ical_wall(next);
        if (reached > last)
            break;
        steps++;
        bool is_new = reached >= start.wall + has_start;
        left -= is_new;
        if (is_new && reached >= since)
            g_array_append_val(walls, reached);
    }
    icalrecur_iterator_free(iterator);
    bool tried_each = rule.freq <= ICAL_WEEKLY_RECURRENCE && rejects_candidates(&rule);
    *budget -= tried_each ? (MIN(reached, last) - start.wall) / stride(&rule) : steps;
    bool whole = left == 0 || (reached > last && !cut_short);
    return whole && walls->len <= LS_ICAL_MAX_OCCURRENCES ? NULL : TOO_OFTEN;
}
