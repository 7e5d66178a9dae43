#include "subjects/kind.h"
#include "subjects/measurement/searchable.h"
#include "subjects/temperature/events.h"

static json_t *measure(const LsEvent *event)
{
    if (event->type != &ls_reading_recorded)
        return NULL;
    const Ls__ReadingRecorded *reading = LS_PAYLOAD(ReadingRecorded, event);
    return json_pack("{s:f, s:o*, s:o*}", "celsius", reading->celsius, "humidity",
                     reading->set_humidity_case ? json_real(reading->humidity) : NULL, "battery",
                     reading->set_battery_case ? json_real(reading->battery) : NULL);
}

const LsKind ls_temperature_kind = {
    .subject = "home.temperature",
    .event_types = LS_EVENT_TYPES(&ls_reading_recorded),
    .series = "temperature_readings",
    .measure = measure,
    LS_FOUND_AS_SENSOR,
};
