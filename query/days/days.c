#include "query/days/days.h"

#include "common/text.h"

static int compare_items(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left;
    const json_t *b = *(json_t *const *)right;
    int order = ls_json_flag(b, "all_day") - ls_json_flag(a, "all_day");
    return order ? order : g_strcmp0(ls_json_text(a, "occurred_at"), ls_json_text(b, "occurred_at"));
}

static void sort_items(json_t *items)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(items); i++)
        g_ptr_array_add(sorted, json_incref(json_array_get(items, i)));
    g_ptr_array_sort(sorted, compare_items);
    for (guint i = 0; i < sorted->len; i++)
        json_array_set_new(items, i, sorted->pdata[i]);
}

static bool tell_day(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    json_object_set_new(page, "items", json_array());
    json_object_set_new(page, "series", json_array());
    for (const LsDaySource *const *source = ls_day_sources; *source; source++)
        if ((*source)->tell && !(*source)->tell(db, day, page, error))
            return false;
    sort_items(json_object_get(page, "items"));
    return true;
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    json_object_set_new(page, "sections", json_array());
    json_object_set_new(page, "series", json_array());
    for (const LsDaySource *const *source = ls_day_sources; *source; source++)
        if ((*source)->digest && !(*source)->digest(db, period, page, error))
            return false;
    return true;
}

static void add_count(json_t *day, const LsDaySource *source, gint64 count)
{
    gint64 per_deed = MAX(source->per_deed, 1);
    g_autofree char *amount = ls_day_amount(count, source->one, source->many);
    const char *before = ls_json_text(day, "summary");
    g_autofree char *summary = g_strconcat(before, *before ? ", " : "", amount, NULL);
    json_object_set_new(day, "summary", json_string(summary));
    json_object_set_new(day, "activity",
                        json_integer(ls_json_int(day, "activity") + (count + per_deed - 1) / per_deed));
}

/* An object for each of the @count spans between the instants @bounds. */
static json_t *count_spans(LsDb *db, const char *bounds, guint count, GError **error)
{
    g_autoptr(json_t) spans = json_array();
    while (json_array_size(spans) < count)
        json_array_append_new(spans, json_pack("{s:i, s:s}", "activity", 0, "summary", ""));
    for (const LsDaySource *const *source = ls_day_sources; *source; source++) {
        if (!(*source)->count)
            continue;
        g_autoptr(PGresult) rows = ls_db_run(db, (*source)->count, LS_PARAMS(bounds), error);
        if (!rows)
            return NULL;
        for (int row = 0; row < PQntuples(rows); row++) {
            json_t *span = json_array_get(spans, (size_t)ls_db_int(rows, row, 0) - 1);
            if (span && ls_db_int(rows, row, 1) > 0)
                add_count(span, *source, ls_db_int(rows, row, 1));
        }
    }
    return g_steal_pointer(&spans);
}

static bool count_days(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    json_t *days = count_spans(db, period->bounds_text, period->days, error);
    for (guint day = 0; day < json_array_size(days); day++)
        json_object_set_new(json_array_get(days, day), "date", json_string(ls_period_date(period, day).text));
    return json_object_set_new(page, "days", days) == 0;
}

json_t *ls_days_get(LsDb *db, const LsPeriod *period, GError **error)
{
    static const char *const units[] = { "day", "week", "month", "year" };
    LsDateText previous = ls_period_name(period, -1);
    LsDateText next = ls_period_name(period, 1);
    g_autoptr(json_t) page = json_pack("{s:s, s:s, s:s, s:o, s:o, s:s?, s:s?}", /* clang-format off */
        "date", ls_period_name(period, 0).text,
        "unit", units[period->unit],
        "zone", g_time_zone_get_identifier(period->zone),
        "since", ls_json_from_time(period->since),
        "until", ls_json_from_time(period->until),
        "previous", ls_text_or(previous.text, NULL),
        "next", ls_text_or(next.text, NULL)); /* clang-format on */
    bool told = period->unit == LS_PERIOD_DAY
                    ? tell_day(db, period, page, error)
                    : count_days(db, period, page, error) &&
                          (period->unit == LS_PERIOD_YEAR || digest(db, period, page, error));
    return told ? g_steal_pointer(&page) : NULL;
}
