#include "query/days/days.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "query/days/activity.h"

#define YEARS_RECALLED 50
/* Each is told in full, so this bounds the time. */
#define YEARS_AT_ONCE 3

static json_t *new_page(const LsPeriod *period)
{
    static const char *const units[] = { "day", "week", "month", "year" };
    LsDateText previous = ls_period_name(period, -1);
    LsDateText next = ls_period_name(period, 1);
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:s?, s:s?}", /* clang-format off */
        "date", ls_period_name(period, 0).text,
        "unit", units[period->unit],
        "zone", g_time_zone_get_identifier(period->zone),
        "since", ls_json_from_time(period->since),
        "until", ls_json_from_time(period->until),
        "previous", ls_text_or(previous.text, NULL),
        "next", ls_text_or(next.text, NULL)); /* clang-format on */
}

static bool tell(LsDb *db, const LsPeriod *day, bool as_memory, json_t *page, GError **error)
{
    json_object_update_new(page, json_pack("{s:[], s:[]}", "items", "series"));
    for (const LsDaySource *const *source = ls_day_sources; *source; source++) {
        /* What is not counted, such as a sensor's readings, is nothing that one did. */
        bool is_wanted = !as_memory || (*source)->one;
        if (is_wanted && (*source)->tell && !(*source)->tell(db, day, page, error))
            return false;
    }
    ls_day_sort_items(json_object_get(page, "items"));
    return true;
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    json_object_update_new(page, json_pack("{s:[], s:[]}", "sections", "series"));
    for (const LsDaySource *const *source = ls_day_sources; *source; source++)
        if ((*source)->digest && !(*source)->digest(db, period, page, error))
            return false;
    return true;
}

json_t *ls_days_get(LsDb *db, const LsPeriod *period, GError **error)
{
    g_autoptr(json_t) page = new_page(period);
    bool told = period->unit == LS_PERIOD_DAY
                    ? tell(db, period, false, page, error)
                    : ls_activity_count(db, period, page, error) &&
                          (period->unit == LS_PERIOD_YEAR || digest(db, period, page, error));
    return told ? g_steal_pointer(&page) : NULL;
}

/* The latest first. */
static GPtrArray *same_date_before(const LsPeriod *day)
{
    GPtrArray *days = g_ptr_array_new_with_free_func((GDestroyNotify)ls_period_free);
    for (guint back = 1; back <= YEARS_RECALLED && back + 1 < g_date_get_year(&day->first); back++) {
        GDate date = day->first;
        g_date_subtract_years(&date, back);
        if (g_date_get_day(&date) == g_date_get_day(&day->first))
            g_ptr_array_add(days, ls_period_new(LS_PERIOD_DAY, &date, day->zone));
    }
    return days;
}

static PGresult *find_lived(LsDb *db, const GPtrArray *days, GError **error)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    for (guint i = 0; i < days->len; i++) {
        const LsPeriod *day = days->pdata[i];
        g_ptr_array_add(starts, day->since_text);
        g_ptr_array_add(ends, day->until_text);
    }
    g_autofree char *since = ls_db_list(starts);
    g_autofree char *until = ls_db_list(ends);
    return ls_db_run(db, "query/days/sql/lived", LS_PARAMS(since, until), error);
}

json_t *ls_days_recall(LsDb *db, const LsPeriod *day, GError **error)
{
    if (day->unit != LS_PERIOD_DAY) {
        ls_fail(error, LS_ERROR_INVALID, "date: must be one day, such as 2026-03-01");
        return NULL;
    }
    g_autoptr(GPtrArray) days = same_date_before(day);
    g_autoptr(PGresult) lived = find_lived(db, days, error);
    g_autoptr(json_t) memories = json_array();
    const LsPeriod *earlier = NULL;
    for (int row = 0; row < MIN(PQntuples(lived), YEARS_AT_ONCE); row++) {
        earlier = days->pdata[ls_db_int(lived, row, 0) - 1];
        g_autoptr(json_t) page = new_page(earlier);
        if (!tell(db, earlier, true, page, error))
            return NULL;
        if (json_array_size(json_object_get(page, "items")) > 0)
            json_array_append(memories, page);
    }
    LsDateText next = PQntuples(lived) > YEARS_AT_ONCE ? ls_period_name(earlier, 0) : (LsDateText){ "" };
    return lived ? json_pack("{s:O, s:s?}", "items", memories, "next", ls_text_or(next.text, NULL)) : NULL;
}
