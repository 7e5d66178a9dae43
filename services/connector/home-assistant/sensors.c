#include "services/connector/home-assistant/sensors.h"

#include "common/clock.h"
#include "common/text.h"
#include "services/connector/home-assistant/states.h"
#include "subjects/measurement/sensor.h"

#include <string.h>

#define QUOTED_BYTES 40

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
    g_free(sensor->quantity);
    g_free(sensor);
}

void ls_complain(GString *complaints, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(complaints, "%s%s", complaints->len > 0 ? "; " : "", sentence);
}

/* Unlike its friendly name, an entity's id seldom changes. */
static const char *name_in(const char *entity)
{
    return strchr(entity, '.') + 1;
}

const char *ls_sensor_quantity(const LsSensor *sensor, const json_t *state)
{
    if (sensor->quantity || ls_state_is_temperature(state))
        return sensor->quantity;
    return ls_text_or(ls_state_attribute(state, "device_class"), name_in(sensor->entity));
}

static LsSensor *new_sensor(const char *const fields[FIELDS], const char *quantity, const json_t *state)
{
    const char *text = ls_json_text(state, "state");
    LsSensor *sensor = g_new(LsSensor, 1);
    *sensor = (LsSensor){
        .entity = g_strdup(fields[ENTITY]),
        .location = g_strdup(ls_text_or(fields[LOCATION], name_in(fields[ENTITY]))),
        .humidity = g_strdup(fields[HUMIDITY]),
        .battery = g_strdup(fields[BATTERY]),
        .quantity = g_strdup(quantity),
        .changed_at = ls_json_time(state, "last_changed"),
        .is_thermometer = !quantity && ls_state_is_temperature(state),
        .is_silent = g_strcmp0(text, "unavailable") == 0 || g_strcmp0(text, "unknown") == 0,
    };
    return sensor;
}

/* Without a device class, kelvins are more likely the colour of a lamp. */
static bool is_thermometer(const char *entity, const json_t *state)
{
    const char *class = ls_state_attribute(state, "device_class");
    const char *unit = ls_state_attribute(state, "unit_of_measurement");
    return g_str_has_prefix(entity, "sensor.") &&
           (*class ? g_str_equal(class, "temperature") : g_str_equal(unit, "°C") || g_str_equal(unit, "°F"));
}

static void check_state(const LsSensor *sensor, const json_t *state, GString *complaints)
{
    const char *text = ls_json_text(state, "state");
    double number = 0;
    if (!text || sensor->is_silent)
        return;
    if (!ls_state_number(state, &number))
        ls_complain(complaints, "%s is \"%.*s\", which is not a number", sensor->entity,
                    (int)ls_text_fit(text, QUOTED_BYTES), text);
    else if (!sensor->is_thermometer && (sensor->humidity || sensor->battery))
        ls_complain(complaints,
                    "%s is no thermometer, so list its humidity and battery as entries of their own",
                    sensor->entity);
}

/* Two entities in one series would be averaged as if they were one. @taken has the series so far. */
static void claim_series(LsSensor *sensor, const json_t *state, json_t *taken, GString *complaints)
{
    const char *quantity = ls_sensor_quantity(sensor, state);
    if (!quantity)
        return;
    g_autofree char *subject_id = ls_sensor_id(sensor->location);
    g_autofree char *series = g_strconcat(subject_id, " ", quantity, NULL);
    const char *holder = ls_json_text(taken, series);
    if (!holder) {
        json_object_set_new(taken, series, json_string(sensor->entity));
    } else if (!g_str_equal(holder, sensor->entity)) {
        ls_complain(complaints, "%s is not read, since %s is the %s of %s already: write %s=QUANTITY",
                    sensor->entity, holder, quantity, sensor->location, sensor->entity);
        sensor->changed_at = LS_TIME_NONE;
    }
}

static LsSensor *read_entry(const char *entry, const json_t *by_entity, json_t *taken, GString *complaints)
{
    g_auto(GStrv) parts = g_strsplit(entry, ":", FIELDS);
    char *quantity = strchr(parts[ENTITY], '=');
    if (quantity)
        *quantity++ = '\0';
    const char *fields[FIELDS] = { 0 };
    for (int i = 0; parts[i]; i++) {
        fields[i] = ls_text_or(g_strstrip(parts[i]), NULL);
        if (i != LOCATION && fields[i] && !json_object_get(by_entity, fields[i]))
            ls_complain(complaints, "LIFESTREAM_HA_SENSORS names what Home Assistant does not have: %s",
                        fields[i]);
    }
    const json_t *state = json_object_get(by_entity, fields[ENTITY]);
    LsSensor *sensor = new_sensor(fields, quantity ? g_strstrip(quantity) : NULL, state);
    sensor->is_named = true;
    check_state(sensor, state, complaints);
    claim_series(sensor, state, taken, complaints);
    return sensor;
}

static void add_the_rest(GPtrArray *sensors, json_t *by_entity)
{
    for (guint i = 0; i < sensors->len; i++)
        json_object_del(by_entity, ((LsSensor *)sensors->pdata[i])->entity);
    const char *entity;
    const json_t *state;
    json_object_foreach (by_entity, entity, state)
        if (is_thermometer(entity, state))
            g_ptr_array_add(sensors, new_sensor((const char *[FIELDS]){ entity }, NULL, state));
}

GPtrArray *ls_sensors_choose(const char *choice, const json_t *states, GString *complaints)
{
    g_autoptr(json_t) by_entity = json_object();
    size_t i;
    json_t *state;
    json_array_foreach (states, i, state)
        json_object_set(by_entity, ls_text_or(ls_json_text(state, "entity_id"), ""), state);

    GPtrArray *sensors = g_ptr_array_new_with_free_func(free_sensor);
    g_autoptr(json_t) taken = json_object();
    g_auto(GStrv) entries = g_strsplit(choice, ",", -1);
    for (char **entry = entries; *entry; entry++)
        if (*g_strstrip(*entry) && !g_str_equal(*entry, "*"))
            g_ptr_array_add(sensors, read_entry(*entry, by_entity, taken, complaints));
    if (g_strv_contains((const char *const *)entries, "*"))
        add_the_rest(sensors, by_entity);
    return sensors;
}
