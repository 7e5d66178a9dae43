#include "query/days/activity.h"

#define LEVELS 4

typedef struct {
    gint64 activity;
    GString *summary;
} Tally;

static void add_count(Tally *tally, const LsDaySource *source, gint64 count, bool is_cut)
{
    gint64 per_deed = MAX(source->per_deed, 1);
    g_autofree char *amount = ls_day_amount(count, source->one, source->many);
    g_string_append_printf(tally->summary, "%s%s%s", tally->summary->len > 0 ? ", " : "",
                           is_cut ? "at least " : "", amount);
    tally->activity += (count + per_deed - 1) / per_deed;
}

/* The tally after the days' is the whole period's. */
static bool count_source(LsDb *db, const LsPeriod *period, const LsDaySource *source, Tally *tallies,
                         GError **error)
{
    g_autoptr(PGresult) rows = source->count_by
                                   ? source->count_by(db, period, error)
                                   : ls_db_run(db, source->count, LS_PARAMS(period->bounds_text), error);
    gint64 total = 0;
    bool any_cut = false;
    for (int row = 0; row < PQntuples(rows); row++) {
        gint64 number = ls_db_int(rows, row, 0);
        gint64 count = ls_db_int(rows, row, 1);
        if (number < 1 || number > period->days || count <= 0)
            continue;
        add_count(&tallies[number - 1], source, count, count == source->most);
        any_cut |= count == source->most;
        total += count;
    }
    if (total > 0)
        add_count(&tallies[period->days], source, total, any_cut);
    return rows != NULL;
}

/* By its rank among the days that had anything, so that one import does not make all the others pale. */
static int level_of(const Tally *day, const Tally *tallies, guint days)
{
    int active = 0;
    int quieter = 0;
    for (const Tally *other = tallies; other < tallies + days; other++) {
        active += other->activity > 0;
        quieter += other->activity > 0 && other->activity < day->activity;
    }
    return day->activity > 0 ? 1 + MIN(LEVELS - 1, LEVELS * quieter / MAX(active - 1, 1)) : 0;
}

bool ls_activity_count(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autofree Tally *tallies = g_new(Tally, period->days + 1);
    for (guint day = 0; day <= period->days; day++)
        tallies[day] = (Tally){ 0, g_string_new(NULL) };
    bool counted = true;
    for (const LsDaySource *const *source = ls_day_sources; counted && *source; source++)
        counted =
            !((*source)->count || (*source)->count_by) || count_source(db, period, *source, tallies, error);

    json_t *days = json_array();
    for (guint day = 0; day < period->days; day++)
        json_array_append_new(days, json_pack("{s:s, s:i, s:s}", "date", ls_period_date(period, day).text,
                                              "level", level_of(&tallies[day], tallies, period->days),
                                              "summary", tallies[day].summary->str));
    json_object_update_new(
        page, json_pack("{s:s, s:o}", "summary", tallies[period->days].summary->str, "days", days));
    for (guint day = 0; day <= period->days; day++)
        g_string_free(tallies[day].summary, TRUE);
    return counted;
}
