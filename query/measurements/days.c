/* The series of a day, a week and a month, each with the points of a small chart. */
#include "query/days/source.h"
#include "query/measurements/series.h"

#define HOURS_OF_A_WEEKS_POINT 6

static gint64 hour_of(gint64 time)
{
    return time - (time % G_TIME_SPAN_HOUR + G_TIME_SPAN_HOUR) % G_TIME_SPAN_HOUR;
}

/* Where each point begins, and where the last one ends. All but the two ends are whole hours of UTC, which
 * are summed up already: cutting a month at each of India's midnights takes four times as long. */
static GArray *cut(const LsPeriod *period)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(gint64));
    gint64 step = (period->unit == LS_PERIOD_WEEK ? HOURS_OF_A_WEEKS_POINT : 1) * G_TIME_SPAN_HOUR;
    g_array_append_val(cuts, period->since);
    for (guint i = 1;; i++) {
        gint64 time = period->unit == LS_PERIOD_MONTH ? period->bounds[i] : period->since + i * step;
        if (time >= period->until)
            return g_array_append_val(cuts, period->until);
        time = hour_of(time);
        g_array_append_val(cuts, time);
    }
}

static char *list_cuts(const GArray *cuts)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < cuts->len; i++)
        g_ptr_array_add(texts, ls_db_time_text(g_array_index(cuts, gint64, i)));
    return ls_db_list(texts);
}

static void date_points(json_t *points, const GArray *cuts)
{
    size_t i;
    json_t *point;
    json_array_foreach (points, i, point) {
        json_int_t number = json_integer_value(json_array_get(point, 0));
        json_array_set_new(point, 0, ls_json_from_time(g_array_index(cuts, gint64, number)));
    }
}

static bool add_series(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autoptr(GArray) cuts = cut(period);
    g_autofree char *list = list_cuts(cuts);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/measurements/sql/summarise-all", LS_PARAMS(list), error);
    if (!rows)
        return false;
    g_autoptr(json_t) all = ls_series_from_rows(rows);
    for (size_t i = 0; i < json_array_size(all); i++)
        date_points(json_object_get(json_array_get(all, i), "points"), cuts);
    json_array_extend(json_object_get(page, "series"), all);
    return true;
}

const LsDaySource ls_measurement_days = { .tell = add_series, .digest = add_series };
