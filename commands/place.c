#include "commands/place.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/places/places.h"
#include "subjects/place/events.h"

static json_t *find_place(const json_t *places, const char *subject_id, GError **error)
{
    json_t *place = ls_json_find(places, "subject_id", subject_id);
    if (places && !place)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such place");
    return place;
}

static json_t *find_meant(const json_t *places, const json_t *asked)
{
    json_t *place = ls_places_at(places, ls_spot_from_json(asked));
    const json_t *radius = json_object_get(asked, "radius");
    return !radius || json_number_value(radius) == ls_json_number(place, "radius") ? place : NULL;
}

static bool write_name(LsWrite *write, const json_t *place, json_t *payload, GError **error)
{
    LsDraft draft = ls_write_draft(write, &ls_place_named, ls_json_text(place, "subject_id"));
    return ls_write_add_only(write, ls_event_from_payload(&draft, payload, error));
}

bool ls_command_name_place(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error)
{
    g_autoptr(json_t) places = ls_places_load(db, error);
    const json_t *place = subject_id ? find_place(places, subject_id, error) : find_meant(places, asked);
    if (!places || (subject_id && !place))
        return false;
    /* A place that is only renamed stays where it is. */
    const json_t *preferred = subject_id ? asked : place;
    const json_t *other = subject_id ? place : asked;
    g_autoptr(json_t) payload = json_object();
    static const char *const keys[] = { "latitude", "longitude", "radius", NULL };
    for (const char *const *key = keys; *key; key++)
        json_object_set(payload, *key,
                        json_object_get(json_object_get(preferred, *key) ? preferred : other, *key));

    const json_t *namer = subject_id && !json_object_get(asked, "name") ? place : asked;
    g_autofree char *name = ls_text_printable(ls_text_or(ls_json_text(namer, "name"), ""));
    if (!*g_strstrip(name))
        return ls_fail(error, LS_ERROR_INVALID, "name: missing");
    json_object_set_new(payload, "name", json_string(name));
    return write_name(write, place, payload, error);
}

bool ls_command_unname_place(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(json_t) places = ls_places_load(db, error);
    const json_t *place = find_place(places, subject_id, error);
    return place && write_name(write, place, NULL, error);
}
