#include "subjects/measurement/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "subjects/measurement/sensor.h"

#include <math.h>

#define MAX_NAME_BYTES 255
#define MAX_UNIT_BYTES 64

static bool check_measurement(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__MeasurementRecorded *measurement = LS_PAYLOAD(MeasurementRecorded, event);
    if (!ls_check_text("sensor", measurement->sensor, MAX_NAME_BYTES, error) ||
        !ls_check_text("quantity", measurement->quantity, MAX_NAME_BYTES, error) ||
        (*measurement->unit && !ls_check_text("unit", measurement->unit, MAX_UNIT_BYTES, error)))
        return false;
    if (!measurement->set_value_case)
        return ls_fail(error, LS_ERROR_INVALID, "value: missing");
    if (!isfinite(measurement->value))
        return ls_fail(error, LS_ERROR_INVALID, "value: must be finite");
    *subject_id = ls_sensor_id(measurement->sensor);
    return true;
}

static char *describe_measurement(const LsEvent *event)
{
    const Ls__MeasurementRecorded *measurement = LS_PAYLOAD(MeasurementRecorded, event);
    return ls_describe_measured(event, measurement->sensor, measurement->quantity, measurement->value,
                                measurement->unit);
}

const LsEventType ls_measurement_recorded = {
    LS_EVENT_TYPE("measurement.recorded", "measurement", measurement_recorded, SAVE),
    .check = check_measurement,
    .describe = describe_measurement,
};
