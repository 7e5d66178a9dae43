#include "subjects/kind.h"
#include "subjects/measurement/events.h"
#include "subjects/measurement/searchable.h"

static const char *quantity_of(const LsEvent *event)
{
    return LS_PAYLOAD(MeasurementRecorded, event)->quantity;
}

static void measure(const LsEvent *event, LsRow row)
{
    const Ls__MeasurementRecorded *measurement = LS_PAYLOAD(MeasurementRecorded, event);
    ls_row_double(row, "value", measurement->value);
    ls_row_text(row, "quantity", measurement->quantity);
    ls_row_text(row, "unit", measurement->unit);
    ls_row_text(row, "sensor", measurement->sensor);
}

const LsKind ls_measurement_kind = {
    .subject = "measurement",
    .event_types = LS_EVENT_TYPES(&ls_measurement_recorded),
    .series = "measurements",
    .series_part = "quantity",
    .part_of = quantity_of,
    .measure = measure,
    LS_FOUND_AS_SENSOR,
};
