#include "services/connector/home-assistant/readings.h"

#include "common/id.h"
#include "common/text.h"
#include "services/connector/past.h"
#include "subjects/temperature/events.h"

#include <math.h>
#include <string.h>

/* A device that measures several things reports them a moment apart, in any order. */
#define SAME_REPORT (2 * G_TIME_SPAN_SECOND)

/* A walk through another entity's history, in step with the temperatures. */
typedef struct {
    const json_t *rows;
    size_t next;
    const json_t *current;
} Companion;

/* A state is text: "unavailable", "unknown", "" and "nan" are no numbers, and neither is "0x10". */
static bool read_number(const json_t *row, double *number)
{
    const char *state = ls_json_text(row, "state");
    if (ls_is_empty(state) || state[strspn(state, "0123456789+-.eE")])
        return false;
    char *end = NULL;
    double value = g_ascii_strtod(state, &end);
    if (*end || !isfinite(value))
        return false;
    *number = value;
    return true;
}

/* So that 71.6 °F is 22 and not 21.999999999999996. */
static double tidy(double converted)
{
    return round(converted * 1000) / 1000;
}

/* The unit is the user's choice, which may change from one row to the next. */
static bool read_celsius(const json_t *row, double *celsius)
{
    const char *unit = ls_json_text(json_object_get(row, "attributes"), "unit_of_measurement");
    if (!unit || !read_number(row, celsius))
        return false;
    if (g_str_equal(unit, "°F"))
        *celsius = tidy((*celsius - 32) / 1.8);
    else if (g_str_equal(unit, "K"))
        *celsius = tidy(*celsius - 273.15);
    else
        return g_str_equal(unit, "°C");
    return true;
}

static bool value_at(Companion *companion, gint64 time, double *value)
{
    for (const json_t *row; (row = json_array_get(companion->rows, companion->next)) &&
                            ls_past_time(row, "last_changed") <= time + SAME_REPORT;
         companion->next++)
        companion->current = row;
    return read_number(companion->current, value);
}

static void add_event(GPtrArray *events, const char *entity, const Ls__ReadingRecorded *reading, gint64 time)
{
    LsUuid id = ls_uuid_derive(LS_HOME_ASSISTANT, entity, reading->location, ls_time_format(time).text, NULL);
    const LsDraft draft = { .type = &ls_reading_recorded,
                            .id = id.text,
                            .source = LS_HOME_ASSISTANT,
                            .occurred_at = &time,
                            .lane = ls_past_lane(time) };
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_new(&draft, &reading->base, &error);
    if (event)
        g_ptr_array_add(events, event);
    else
        g_debug("left out a reading of %s: %s", entity, error->message);
}

gint64 ls_readings_add(GPtrArray *events, const LsSensor *sensor, const LsHistory *history, gint64 after,
                       gint64 until)
{
    g_autoptr(json_t) extra = json_pack("{s:s}", "entity_id", sensor->entity);
    g_autofree char *extra_json = ls_json_dump(extra);
    Companion humidity = { history->humidity };
    Companion battery = { history->battery };
    size_t i;
    const json_t *row;
    json_array_foreach (history->temperature, i, row) {
        gint64 time = ls_past_time(row, "last_changed");
        if (time <= after || time > until)
            continue;
        after = time;
        Ls__ReadingRecorded reading = LS__READING_RECORDED__INIT;
        if (!read_celsius(row, &reading.celsius))
            continue;
        reading.set_celsius_case = LS__READING_RECORDED__SET_CELSIUS_CELSIUS;
        if (value_at(&humidity, time, &reading.humidity))
            reading.set_humidity_case = LS__READING_RECORDED__SET_HUMIDITY_HUMIDITY;
        if (value_at(&battery, time, &reading.battery))
            reading.set_battery_case = LS__READING_RECORDED__SET_BATTERY_BATTERY;
        reading.location = sensor->location;
        reading.extra_json = extra_json;
        add_event(events, sensor->entity, &reading, time);
    }
    return after;
}
