#include "query/days/own-sources.h"

extern const LsDaySource ls_calendar_days;
extern const LsDaySource ls_measurement_days;
extern const LsDaySource ls_listen_days;
extern const LsDaySource ls_places_days;

const LsDaySource *const ls_day_sources[] = {
    &ls_calendar_days,
    &ls_places_days,
    &ls_reading_days,
    &ls_highlight_days,
    &ls_library_days,
    &ls_todo_days,
    &ls_import_days,
    &ls_other_days,
    &ls_listen_days,
    &ls_measurement_days,
    NULL,
};
