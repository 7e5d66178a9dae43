#include "query/places/places.h"

#include <math.h>

json_t *ls_places_load(LsDb *db, GError **error)
{
    return ls_db_select_all(db, "query/places/sql/list-places", LS_NO_PARAMS, error);
}

json_t *ls_places_get(LsDb *db, const char *subject_id, GError **error)
{
    return ls_db_select_one(db, "query/places/sql/get-place", LS_PARAMS(subject_id), error,
                            "there is no such place");
}

static double number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

LsSpot ls_spot_from_json(const json_t *object)
{
    return (LsSpot){ number(object, "latitude"), number(object, "longitude") };
}

json_t *ls_places_at(const json_t *places, LsSpot spot)
{
    json_t *best = NULL;
    double best_radius = INFINITY;
    double best_distance = INFINITY;
    for (size_t i = 0; i < json_array_size(places); i++) {
        json_t *place = json_array_get(places, i);
        double radius = number(place, "radius");
        double distance = ls_spot_distance(ls_spot_from_json(place), spot);
        if (distance <= radius && (radius != best_radius ? radius < best_radius : distance < best_distance)) {
            best = place;
            best_radius = radius;
            best_distance = distance;
        }
    }
    return best;
}
