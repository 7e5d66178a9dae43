/* Where the user was, as lines of a day and as the places of a week or a month. */
#include "common/clock.h"
#include "common/text.h"
#include "query/days/source.h"
#include "query/places/stays.h"
#include "subjects/place/spot.h"

#define LISTED_PLACES 6

static bool is_journey(const json_t *leg)
{
    return json_object_get(leg, "metres") != NULL;
}

static char *path_to(const LsPeriod *period, guint day)
{
    return g_strconcat("/timeline/places?date=", ls_period_date(period, day).text, NULL);
}

static void tell_leg(const json_t *leg, const LsPeriod *day, json_t *page)
{
    gint64 since = ls_json_time(leg, "since");
    gint64 until = ls_json_time(leg, "until");
    bool began_earlier = ls_json_flag(leg, "began_earlier");
    bool goes_on = ls_json_flag(leg, "goes_on");
    bool moved = is_journey(leg);
    g_autofree char *distance = moved ? ls_distance_text((double)ls_json_int(leg, "metres")) : NULL;
    g_autofree char *length = moved || began_earlier || goes_on ? NULL : ls_stay_length_text(until - since);
    g_autofree char *path = path_to(day, 0);
    ls_day_add_item(page,
                    &(LsDayItem){
                        .kind = ls_json_text(leg, "kind"),
                        .subject_id = ls_json_text(leg, "place_subject_id"),
                        /* When it began on an earlier day is for that day to tell. */
                        .occurred_at = began_earlier ? since - 1 : since,
                        .ended_at = goes_on ? 0 : until,
                        .all_day = began_earlier && goes_on,
                        .icon = moved ? "route" : "place",
                        .verb = moved ? "Travelled" : "At",
                        .title = moved ? distance : ls_text_or(ls_json_text(leg, "name"), "an unnamed place"),
                        .detail = length,
                        .path = path,
                    });
}

static bool tell(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autoptr(json_t) legs = ls_stays_load(db, day->since, day->until, true, error);
    for (size_t i = 0; i < json_array_size(legs); i++)
        tell_leg(json_array_get(legs, i), day, page);
    if (json_array_size(legs) > 0)
        json_object_set(page, "legs", legs);
    return legs != NULL;
}

/* The time spent under one name, which may be that of several places. */
typedef struct {
    const char *name; /* NULL for all that have none */
    GTimeSpan length;
    guint days;
    guint last_day;
} Total;

static void add_stay(GArray *totals, const json_t *stay, const LsPeriod *period)
{
    const char *name = ls_json_text(stay, "name");
    guint i = 0;
    while (i < totals->len && g_strcmp0(g_array_index(totals, Total, i).name, name) != 0)
        i++;
    if (i == totals->len)
        g_array_append_vals(totals, &(Total){ name }, 1);
    Total *total = &g_array_index(totals, Total, i);
    gint64 since = ls_json_time(stay, "since");
    gint64 until = ls_json_time(stay, "until");
    guint first_day = ls_period_day_of(period, since);
    guint last_day = ls_period_day_of(period, until - 1);
    bool counted = total->days > 0 && total->last_day == first_day;
    total->days += last_day - first_day + (counted ? 0 : 1);
    total->last_day = last_day;
    total->length += until - since;
}

static int longest_named_first(const void *left, const void *right)
{
    const Total *a = left;
    const Total *b = right;
    return !a->name != !b->name ? !a->name - !b->name : (a->length < b->length) - (a->length > b->length);
}

static char *digest_title(const GArray *totals, double metres)
{
    guint named = 0;
    for (guint i = 0; i < totals->len; i++)
        named += g_array_index(totals, Total, i).name != NULL;
    g_autofree char *places = named > 0 ? ls_day_amount(named, "place", "places") : NULL;
    g_autofree char *distance = ls_distance_text(metres);
    if (metres == 0)
        return g_strdup(ls_text_or(places, "Places"));
    return g_strconcat(ls_text_or(places, ""), places ? ", " : "", distance, " travelled", NULL);
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autoptr(json_t) legs = ls_stays_load(db, period->since, period->until, false, error);
    if (json_array_size(legs) == 0)
        return legs != NULL;
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(Total));
    double metres = 0;
    for (size_t i = 0; i < json_array_size(legs); i++) {
        const json_t *leg = json_array_get(legs, i);
        if (is_journey(leg))
            metres += (double)ls_json_int(leg, "metres");
        else
            add_stay(totals, leg, period);
    }
    g_array_sort(totals, longest_named_first);

    g_autofree char *title = digest_title(totals, metres);
    g_autofree char *first =
        path_to(period, ls_period_day_of(period, ls_json_time(json_array_get(legs, 0), "since")));
    json_t *entries = ls_day_add_section(page, &(LsDaySection){ "places", "place", title, first });
    for (guint i = 0; i < MIN(totals->len, LISTED_PLACES); i++) {
        const Total *total = &g_array_index(totals, Total, i);
        g_autofree char *length = ls_stay_length_text(total->length);
        g_autofree char *days = ls_day_amount(total->days, "day", "days");
        g_autofree char *detail = g_strdup_printf("%s on %s", length, days);
        g_autofree char *path = path_to(period, total->last_day);
        ls_day_add_entry(entries, ls_text_or(total->name, "Unnamed places"), detail, path);
    }
    return true;
}

/* It has no count: a phone reports on every day alike. */
const LsDaySource ls_places_days = { .tell = tell, .digest = digest, .one = "stay", .many = "stays" };
