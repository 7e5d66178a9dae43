/* Two kinds: a device with its series of locations, and a spot that the user has named. */
#include "subjects/any/undo.h"
#include "subjects/place/events.h"
#include "subjects/projection.h"
#include "subjects/words/searchable.h"

static void measure(const LsEvent *event, LsRow row)
{
    const Ls__LocationRecorded *location = LS_PAYLOAD(LocationRecorded, event);
    ls_row_double(row, "latitude", location->latitude);
    ls_row_double(row, "longitude", location->longitude);
    ls_row_double_if(row, "accuracy", location->set_accuracy_case, location->accuracy);
    ls_row_double_if(row, "altitude", location->set_altitude_case, location->altitude);
    ls_row_bool(row, "from_file", g_str_equal(event->source, LS_GPX_SOURCE));
}

const LsKind ls_location_kind = {
    .subject = "location",
    .event_types = LS_EVENT_TYPES(&ls_location_recorded),
    .series = "locations",
    .measure = measure,
};

typedef struct {
    const Ls__PlaceNamed *named; /* NULL if it has no name */
    gint64 named_at;
} Place;

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    Place *place = g_new0(Place, 1);
    g_autoptr(GHashTable) undone = ls_undone_changes(events);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type != &ls_place_named || ls_is_undone(undone, event))
            continue;
        const Ls__PlaceNamed *named = LS_PAYLOAD(PlaceNamed, event);
        *place = (Place){ *named->name ? named : NULL, ls_event_time(event) };
    }
    return place;
}

static void project(const void *state, LsProjection *projection)
{
    const Ls__PlaceNamed *named = ((const Place *)state)->named;
    if (!named)
        return;
    projection->display_name = g_strdup(named->name);
    LsRow row = ls_projection_row(projection, "places");
    ls_row_text(row, "name", named->name);
    ls_row_double(row, "latitude", named->latitude);
    ls_row_double(row, "longitude", named->longitude);
    ls_row_double(row, "radius", named->radius != 0 ? named->radius : LS_PLACE_DEFAULT_RADIUS);
}

static LsSearchable *make_searchable(const void *state)
{
    const Place *place = state;
    if (!place->named)
        return NULL;
    LsSearchable *searchable = ls_searchable_new(NULL, place->named_at, place->named_at);
    ls_searchable_add(searchable, LS_FIELD_TITLE, place->named->name);
    return searchable;
}

const LsKind ls_place_kind = {
    .subject = "place",
    .event_types = LS_EVENT_TYPES(&ls_place_named),
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("places"),
    .found_as = "place",
    .searchable = make_searchable,
};
