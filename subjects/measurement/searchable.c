#include "subjects/measurement/searchable.h"

#include "common/text.h"
#include "subjects/measurement/events.h"
#include "subjects/measurement/sensor.h"

static char *say_what(const char *quantity, const char *unit)
{
    return g_strdelimit(g_strconcat(quantity, *unit ? " in " : "", unit, NULL), "_", ' ');
}

LsSearchable *ls_sensor_searchable(const void *events)
{
    const GPtrArray *all = events;
    const LsEvent *last = all->pdata[all->len - 1];
    const char *spelling = "";
    g_autoptr(GPtrArray) series = g_ptr_array_new_null_terminated(all->len, g_free, TRUE);
    for (guint i = 0; i < all->len; i++) {
        const LsEvent *event = all->pdata[i];
        if (event->type == &ls_measurement_recorded) {
            const Ls__MeasurementRecorded *measurement = LS_PAYLOAD(MeasurementRecorded, event);
            g_ptr_array_add(series, say_what(measurement->quantity, measurement->unit));
            spelling = measurement->sensor;
        } else {
            g_ptr_array_add(series, say_what(LS_TEMPERATURE, LS_CELSIUS));
        }
    }
    /* The same words in the same order are not indexed again. */
    ls_texts_sort(series);
    char *name = ls_sensor_name(spelling, last->subject_id);
    char *measured = g_strjoinv(", ", (char **)series->pdata);

    LsSearchable *searchable = ls_searchable_new(NULL, ls_event_time(last), LS_TIME_NONE);
    g_ptr_array_add(searchable->owned, name);
    g_ptr_array_add(searchable->owned, measured);
    ls_searchable_add(searchable, LS_FIELD_TITLE, name);
    ls_searchable_add(searchable, LS_FIELD_NOTES, measured);
    return searchable;
}
