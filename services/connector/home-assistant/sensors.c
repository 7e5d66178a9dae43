#include "services/connector/home-assistant/sensors.h"

#include "common/text.h"
#include "services/connector/past.h"

#include <string.h>

enum {
    ENTITY,
    LOCATION,
    HUMIDITY,
    BATTERY,
    FIELDS
};

static void free_sensor(void *data)
{
    LsSensor *sensor = data;
    g_free(sensor->entity);
    g_free(sensor->location);
    g_free(sensor->humidity);
    g_free(sensor->battery);
    g_free(sensor);
}

/* The default location comes from the entity's id, which unlike its friendly name seldom changes. */
static LsSensor *new_sensor(const char *const fields[FIELDS], const json_t *state)
{
    LsSensor *sensor = g_new(LsSensor, 1);
    *sensor = (LsSensor){ g_strdup(fields[ENTITY]),
                          g_strdup(ls_text_or(fields[LOCATION], strchr(fields[ENTITY], '.') + 1)),
                          g_strdup(fields[HUMIDITY]), g_strdup(fields[BATTERY]),
                          ls_past_time(state, "last_changed") };
    return sensor;
}

/* Without a device class, kelvins are more likely the colour of a lamp. */
static bool is_thermometer(const char *entity, const json_t *state)
{
    const json_t *attributes = json_object_get(state, "attributes");
    const char *class = ls_json_text(attributes, "device_class");
    const char *unit = ls_text_or(ls_json_text(attributes, "unit_of_measurement"), "");
    return g_str_has_prefix(entity, "sensor.") &&
           (class ? g_str_equal(class, "temperature") : g_str_equal(unit, "°C") || g_str_equal(unit, "°F"));
}

static LsSensor *read_entry(const char *entry, const json_t *by_entity, GString *missing)
{
    g_auto(GStrv) parts = g_strsplit(entry, ":", FIELDS);
    const char *fields[FIELDS] = { 0 };
    for (int i = 0; parts[i]; i++) {
        fields[i] = ls_text_or(g_strstrip(parts[i]), NULL);
        if (i != LOCATION && fields[i] && !json_object_get(by_entity, fields[i]))
            g_string_append_printf(missing, "%s%s", missing->len > 0 ? ", " : "", fields[i]);
    }
    return new_sensor(fields, json_object_get(by_entity, fields[ENTITY]));
}

static void add_the_rest(GPtrArray *sensors, json_t *by_entity)
{
    for (guint i = 0; i < sensors->len; i++)
        json_object_del(by_entity, ((LsSensor *)sensors->pdata[i])->entity);
    const char *entity;
    const json_t *state;
    json_object_foreach (by_entity, entity, state)
        if (is_thermometer(entity, state))
            g_ptr_array_add(sensors, new_sensor((const char *[FIELDS]){ entity }, state));
}

GPtrArray *ls_sensors_choose(const char *choice, const json_t *states, char **complaint)
{
    g_autoptr(json_t) by_entity = json_object();
    size_t i;
    json_t *state;
    json_array_foreach (states, i, state)
        json_object_set(by_entity, ls_text_or(ls_json_text(state, "entity_id"), ""), state);

    GPtrArray *sensors = g_ptr_array_new_with_free_func(free_sensor);
    g_autoptr(GString) missing = g_string_new(NULL);
    g_auto(GStrv) entries = g_strsplit(choice, ",", -1);
    for (char **entry = entries; *entry; entry++)
        if (*g_strstrip(*entry) && !g_str_equal(*entry, "*"))
            g_ptr_array_add(sensors, read_entry(*entry, by_entity, missing));
    if (g_strv_contains((const char *const *)entries, "*"))
        add_the_rest(sensors, by_entity);

    *complaint = missing->len > 0
                     ? g_strdup_printf("LIFESTREAM_HA_SENSORS names what Home Assistant does not have: %s",
                                       missing->str)
                     : NULL;
    return sensors;
}
