#include "services/connector/home-assistant/readings.h"

#include "common/id.h"
#include "common/text.h"
#include "services/connector/home-assistant/states.h"
#include "services/connector/past.h"
#include "subjects/measurement/events.h"
#include "subjects/temperature/events.h"

/* A device that measures several things reports them a moment apart, in any order. */
#define SAME_REPORT (2 * G_TIME_SPAN_SECOND)

/* A walk through another entity's history, in step with the temperatures. */
typedef struct {
    const json_t *rows;
    size_t next;
    const json_t *current;
} Companion;

static bool value_at(Companion *companion, gint64 time, double *value)
{
    for (const json_t *row; (row = json_array_get(companion->rows, companion->next)) &&
                            ls_json_time(row, "last_changed") <= time + SAME_REPORT;
         companion->next++)
        companion->current = row;
    return ls_state_number(companion->current, value);
}

typedef struct {
    GPtrArray *events;
    const LsSensor *sensor;
    char *extra_json;
    Companion humidity;
    Companion battery;
} Walk;

static void add_event(Walk *walk, const LsEventType *type, const ProtobufCMessage *payload, gint64 time)
{
    const LsSensor *sensor = walk->sensor;
    LsUuid id =
        ls_uuid_derive(LS_HOME_ASSISTANT, sensor->entity, sensor->location, ls_time_format(time).text, NULL);
    const LsDraft draft = { .type = type,
                            .id = id.text,
                            .source = LS_HOME_ASSISTANT,
                            .occurred_at = &time,
                            .lane = ls_past_lane(time) };
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_new(&draft, payload, &error);
    if (event)
        g_ptr_array_add(walk->events, event);
    else
        g_message("left out a reading of %s: %s", sensor->entity, error->message);
}

static void add_temperature(Walk *walk, double celsius, gint64 time)
{
    Ls__ReadingRecorded reading = LS__READING_RECORDED__INIT;
    reading.celsius = celsius;
    reading.set_celsius_case = LS__READING_RECORDED__SET_CELSIUS_CELSIUS;
    if (value_at(&walk->humidity, time, &reading.humidity))
        reading.set_humidity_case = LS__READING_RECORDED__SET_HUMIDITY_HUMIDITY;
    if (value_at(&walk->battery, time, &reading.battery))
        reading.set_battery_case = LS__READING_RECORDED__SET_BATTERY_BATTERY;
    reading.location = walk->sensor->location;
    reading.extra_json = walk->extra_json;
    add_event(walk, &ls_reading_recorded, &reading.base, time);
}

static void add_state(Walk *walk, const json_t *state, gint64 time)
{
    double number = 0;
    if (!ls_state_number(state, &number))
        return;
    const char *quantity = ls_sensor_quantity(walk->sensor, state);
    if (!quantity) {
        add_temperature(walk, ls_state_celsius(state, number), time);
        return;
    }
    Ls__MeasurementRecorded measurement = LS__MEASUREMENT_RECORDED__INIT;
    measurement.sensor = walk->sensor->location;
    measurement.quantity = (char *)quantity;
    measurement.value = number;
    measurement.set_value_case = LS__MEASUREMENT_RECORDED__SET_VALUE_VALUE;
    measurement.unit = (char *)ls_state_attribute(state, "unit_of_measurement");
    measurement.extra_json = walk->extra_json;
    add_event(walk, &ls_measurement_recorded, &measurement.base, time);
}

gint64 ls_readings_add(GPtrArray *events, const LsSensor *sensor, const LsHistory *history, gint64 after,
                       gint64 until)
{
    g_autoptr(json_t) extra = json_pack("{s:s}", "entity_id", sensor->entity);
    g_autofree char *extra_json = ls_json_dump(extra);
    Walk walk = { events, sensor, extra_json, { history->humidity }, { history->battery } };
    size_t i;
    const json_t *state;
    json_array_foreach (history->own, i, state) {
        gint64 time = ls_json_time(state, "last_changed");
        if (time <= after || time > until)
            continue;
        after = time;
        add_state(&walk, state, time);
    }
    return after;
}
