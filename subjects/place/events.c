#include "subjects/place/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/id.h"
#include "common/text.h"
#include "subjects/tags/slug.h"

#include <math.h>

#define MAX_NAME_BYTES 200
#define MIN_RADIUS 10
#define MAX_RADIUS 50000

#define SPOT_OF(payload)                                                 \
    ((LsSpot){ (payload)->set_latitude_case ? (payload)->latitude : NAN, \
               (payload)->set_longitude_case ? (payload)->longitude : NAN })

static bool check_location(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__LocationRecorded *location = LS_PAYLOAD(LocationRecorded, event);
    if (!ls_spot_check(SPOT_OF(location), error))
        return false;
    if (!isfinite(location->accuracy) || location->accuracy < 0)
        return ls_fail(error, LS_ERROR_INVALID, "accuracy: must be 0 or more metres");
    if (!isfinite(location->altitude))
        return ls_fail(error, LS_ERROR_INVALID, "altitude: must be finite");
    if (*location->device && !ls_check_text("device", location->device, LS_DEVICE_MAX_BYTES, error))
        return false;
    g_autofree char *slug = ls_tag_slug(ls_text_or(location->device, event->source));
    *subject_id = g_strconcat("location:", ls_text_or(slug, "device"), NULL);
    return true;
}

/* Summaries are shown in lists and logs, so they hold no coordinates. */
static char *describe_location(const LsEvent *event)
{
    const Ls__LocationRecorded *location = LS_PAYLOAD(LocationRecorded, event);
    const char *device = ls_text_or(location->device, event->source);
    return location->accuracy > 0 ? g_strdup_printf("%s, to within %.0f m", device, location->accuracy)
                                  : g_strdup(device);
}

const LsEventType ls_location_recorded = {
    LS_EVENT_TYPE("location.recorded", "location", location_recorded, SAVE),
    .check = check_location,
    .describe = describe_location,
};

LsEvent *ls_location_event(LsDraft draft, const char *device, const LsFix *fix, double altitude,
                           GError **error)
{
    Ls__LocationRecorded location = LS__LOCATION_RECORDED__INIT;
    location.device = (char *)device;
    location.set_latitude_case = LS__LOCATION_RECORDED__SET_LATITUDE_LATITUDE;
    location.latitude = fix->spot.latitude;
    location.set_longitude_case = LS__LOCATION_RECORDED__SET_LONGITUDE_LONGITUDE;
    location.longitude = fix->spot.longitude;
    if (isfinite(fix->accuracy) && fix->accuracy > 0) {
        location.set_accuracy_case = LS__LOCATION_RECORDED__SET_ACCURACY_ACCURACY;
        location.accuracy = fix->accuracy;
    }
    if (isfinite(altitude)) {
        location.set_altitude_case = LS__LOCATION_RECORDED__SET_ALTITUDE_ALTITUDE;
        location.altitude = altitude;
    }
    /* Not from the spot: ids outlast forgetting, and there are few enough spots to try them all. */
    LsUuid id = ls_uuid_derive("location", device, ls_time_format(fix->time).text, NULL);
    draft.type = &ls_location_recorded;
    draft.id = id.text;
    draft.occurred_at = &fix->time;
    return ls_event_new(&draft, &location.base, error);
}

static bool check_naming(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__PlaceNamed *named = LS_PAYLOAD(PlaceNamed, event);
    if (!*named->name)
        return true;
    *subject_id = g_strconcat("place:", event->id, NULL);
    if (named->radius != 0 && !(named->radius >= MIN_RADIUS && named->radius <= MAX_RADIUS))
        return ls_fail(error, LS_ERROR_INVALID, "radius: must be from %d to %d metres", MIN_RADIUS,
                       MAX_RADIUS);
    return ls_check_text("name", named->name, MAX_NAME_BYTES, error) && ls_spot_check(SPOT_OF(named), error);
}

static char *describe_naming(const LsEvent *event)
{
    return g_strdup(ls_text_or(LS_PAYLOAD(PlaceNamed, event)->name, "The name was taken away"));
}

const LsEventType ls_place_named = {
    LS_EVENT_TYPE("place.named", "place", place_named, FULL),
    .check = check_naming,
    .describe = describe_naming,
};
