#include "subjects/kind.h"
#include "subjects/measurement/searchable.h"
#include "subjects/temperature/events.h"

static void measure(const LsEvent *event, LsRow row)
{
    const Ls__ReadingRecorded *reading = LS_PAYLOAD(ReadingRecorded, event);
    ls_row_double(row, "celsius", reading->celsius);
    ls_row_double_if(row, "humidity", reading->set_humidity_case, reading->humidity);
    ls_row_double_if(row, "battery", reading->set_battery_case, reading->battery);
}

const LsKind ls_temperature_kind = {
    .subject = "home.temperature",
    .event_types = LS_EVENT_TYPES(&ls_reading_recorded),
    .series = "temperature_readings",
    .measure = measure,
    LS_FOUND_AS_SENSOR,
};
