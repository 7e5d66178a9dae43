#include "query/places/stays.h"

#include "common/clock.h"
#include "common/error.h"
#include "query/page.h"
#include "query/places/places.h"
#include "subjects/place/itinerary.h"

#include <math.h>
#include <string.h>

#define MAX_DAYS 62
/* What is read on either side of a span, to tell what was going on at its edges. */
#define MARGIN (2 * G_TIME_SPAN_HOUR)
/* However often a device reports, a span is read in about this many steps. */
#define MAX_STEPS 4320
#define SHORTEST_STEP_SECONDS 20

static double read_double(const PGresult *rows, int row, int column)
{
    gint64 bits = ls_db_int(rows, row, column);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static GArray *load_fixes(LsDb *db, gint64 since, gint64 until, GError **error)
{
    g_autofree char *from = ls_db_time_text(ls_time_in_range(since - MARGIN) ? since - MARGIN : since);
    g_autofree char *to = ls_db_time_text(ls_time_in_range(until + MARGIN) ? until + MARGIN : until);
    LsNumberText step =
        ls_db_number(MAX((until - since) / G_TIME_SPAN_SECOND / MAX_STEPS, SHORTEST_STEP_SECONDS));
    LsNumberText silence = ls_db_number(LS_LONGEST_SILENCE / G_TIME_SPAN_SECOND);
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/places/sql/read-fixes", LS_PARAMS(from, to, step.text, silence.text), error);
    if (!rows)
        return NULL;
    GArray *fixes = g_array_sized_new(FALSE, FALSE, sizeof(LsFix), (guint)PQntuples(rows));
    for (int row = 0; row < PQntuples(rows); row++) {
        LsFix fix = {
            .device = (guint)ls_db_int(rows, row, 0),
            .time = ls_db_time(rows, row, 1),
            .spot = { read_double(rows, row, 2), read_double(rows, row, 3) },
            .accuracy = read_double(rows, row, 4),
            .from_file = ls_db_bool(rows, row, 5),
        };
        g_array_append_val(fixes, fix);
    }
    return fixes;
}

/* To about a metre. */
static double rounded(double degrees)
{
    return round(degrees * 1e5) / 1e5;
}

static json_t *describe_stay(const LsLeg *stay, const json_t *places)
{
    const json_t *place = ls_places_at(places, stay->spot);
    return json_pack("{s:s, s:f, s:f, s:s?, s:s?}", "kind", "stay", "latitude", rounded(stay->spot.latitude),
                     "longitude", rounded(stay->spot.longitude), "name", ls_json_text(place, "name"),
                     "place_subject_id", ls_json_text(place, "subject_id"));
}

static json_t *describe_journey(const LsLeg *journey, gint64 since, gint64 until, bool with_path)
{
    g_autoptr(GArray) path = ls_path_between(journey->path, since, until);
    json_t *spots = with_path ? json_array() : NULL;
    for (guint i = 0; with_path && i < path->len; i++) {
        LsSpot spot = g_array_index(path, LsFix, i).spot;
        json_array_append_new(spots, json_pack("[f, f]", rounded(spot.latitude), rounded(spot.longitude)));
    }
    return json_pack("{s:s, s:I, s:o*}", "kind", "journey", "metres",
                     (json_int_t)llround(ls_path_length(path)), "path", spots);
}

json_t *ls_stays_load(LsDb *db, gint64 since, gint64 until, bool with_paths, GError **error)
{
    g_autoptr(GArray) fixes = load_fixes(db, since, until, error);
    if (!fixes || fixes->len == 0)
        return fixes ? json_array() : NULL;
    g_autoptr(json_t) places = ls_places_load(db, error);
    if (!places)
        return NULL;
    g_autoptr(GArray) legs = ls_itinerary(fixes, g_get_real_time());
    json_t *items = json_array();
    for (guint i = 0; i < legs->len; i++) {
        const LsLeg *leg = &g_array_index(legs, LsLeg, i);
        if (leg->until <= since || leg->since >= until)
            continue;
        json_t *item =
            leg->path ? describe_journey(leg, since, until, with_paths) : describe_stay(leg, places);
        json_object_update_new(item, json_pack("{s:o, s:o, s:b, s:b}", /* clang-format off */
            "since", ls_json_from_time(MAX(leg->since, since)),
            "until", ls_json_from_time(MIN(leg->until, until)),
            "began_earlier", leg->since < since,
            "goes_on", leg->goes_on || leg->until > until)); /* clang-format on */
        json_array_append_new(items, item);
    }
    return items;
}

json_t *ls_stays_list(LsDb *db, gint64 since, gint64 until, bool with_paths, GError **error)
{
    if (until == LS_TIME_NONE)
        until = g_get_real_time();
    if (since == LS_TIME_NONE)
        since = until - G_TIME_SPAN_DAY;
    if (since >= until || until - since > MAX_DAYS * G_TIME_SPAN_DAY) {
        ls_fail(error, LS_ERROR_INVALID, "since: must be before until, and by no more than %d days",
                MAX_DAYS);
        return NULL;
    }
    g_autofree char *from = ls_db_time_text(since);
    g_autofree char *to = ls_db_time_text(until);
    g_autoptr(PGresult) around =
        ls_db_run(db, "query/places/sql/find-neighbours", LS_PARAMS(from, to), error);
    json_t *items = around ? ls_stays_load(db, since, until, with_paths, error) : NULL;
    json_t *page = items ? ls_page_new(items, NULL) : NULL;
    if (page)
        json_object_update_new(page, ls_db_row_json(around, 0));
    return page;
}
