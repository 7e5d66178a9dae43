#include "subjects/temperature/events.h"

#include "common/error.h"
#include "common/text.h"

#include <math.h>

#define ABSOLUTE_ZERO (-273.15)

char *ls_sensor_id(const char *location)
{
    GString *id = g_string_new("sensor:");
    bool in_space = false;
    for (const char *at = location; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c))
            g_string_append_unichar(id, g_unichar_tolower(c));
        else if (!in_space)
            g_string_append_c(id, '_');
        in_space = g_unichar_isspace(c);
    }
    return g_string_free(id, FALSE);
}

static bool check_reading(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__ReadingRecorded *reading = LS_PAYLOAD(ReadingRecorded, event);
    if (!reading->set_celsius_case)
        return ls_fail(error, LS_ERROR_INVALID, "celsius: missing");
    if (!isfinite(reading->celsius) || reading->celsius < ABSOLUTE_ZERO)
        return ls_fail(error, LS_ERROR_INVALID, "celsius: not a possible temperature");
    if (!isfinite(reading->humidity) || !isfinite(reading->battery))
        return ls_fail(error, LS_ERROR_INVALID, "humidity and battery must be finite");
    if (!ls_is_empty(reading->location))
        *subject_id = ls_sensor_id(reading->location);
    return true;
}

static char *describe_reading(const LsEvent *event)
{
    return g_strdup_printf("%.1f °C", LS_PAYLOAD(ReadingRecorded, event)->celsius);
}

const LsEventType ls_reading_recorded = {
    LS_EVENT_TYPE("reading.recorded", "home.temperature", reading_recorded, SAVE),
    .always_declared = true,
    .check = check_reading,
    .describe = describe_reading,
};
