#include "subjects/kind.h"
#include "subjects/measurement/events.h"
#include "subjects/measurement/searchable.h"

static json_t *measure(const LsEvent *event)
{
    if (event->type != &ls_measurement_recorded)
        return NULL;
    const Ls__MeasurementRecorded *measurement = LS_PAYLOAD(MeasurementRecorded, event);
    return json_pack("{s:f, s:s, s:s, s:s}", "value", measurement->value, "quantity", measurement->quantity,
                     "unit", measurement->unit, "sensor", measurement->sensor);
}

const LsKind ls_measurement_kind = {
    .subject = "measurement",
    .event_types = LS_EVENT_TYPES(&ls_measurement_recorded),
    .series = "measurements",
    .series_part = "quantity",
    .measure = measure,
    LS_FOUND_AS_SENSOR,
};
