#include "subjects/temperature/events.h"

#include "common/error.h"
#include "common/text.h"
#include "subjects/measurement/sensor.h"

#include <math.h>

#define ABSOLUTE_ZERO (-273.15)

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
    const Ls__ReadingRecorded *reading = LS_PAYLOAD(ReadingRecorded, event);
    return ls_describe_measured(event, reading->location, LS_TEMPERATURE, reading->celsius, LS_CELSIUS);
}

const LsEventType ls_reading_recorded = {
    LS_EVENT_TYPE("reading.recorded", "home.temperature", reading_recorded, SAVE),
    .always_declared = true,
    .check = check_reading,
    .describe = describe_reading,
};
