#include "query/measurements/thermometers.h"

#include "subjects/measurement/sensor.h"

static json_t *as_temperature(const json_t *reading)
{
    static const char *const names[][2] = {
        { "subject_id", "subject_id" }, { "occurred_at", "occurred_at" }, { "readings", "readings" },
        { "value", "celsius" },         { "min", "min_celsius" },         { "max", "max_celsius" },
        { "humidity", "humidity" },     { "battery", "battery" },
    };
    json_t *renamed = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (json_object_get(reading, names[i][0]))
            json_object_set(renamed, names[i][1], json_object_get(reading, names[i][0]));
    return renamed;
}

static bool is_other_series(const json_t *item)
{
    return json_object_get(item, "quantity") &&
           !(g_str_equal(ls_json_text(item, "quantity"), LS_TEMPERATURE) &&
             g_str_equal(ls_json_text(item, "unit"), LS_CELSIUS));
}

/* @page may be NULL. */
static json_t *as_temperatures(json_t *page)
{
    json_t *temperatures = json_array();
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(page, "items"), i, item)
        if (!is_other_series(item))
            json_array_append_new(temperatures, as_temperature(item));
    json_object_set_new(page, "items", temperatures);
    return page;
}

json_t *ls_thermometers_list(LsDb *db, GError **error)
{
    return as_temperatures(ls_series_list(db, error));
}

json_t *ls_thermometers_read(LsDb *db, LsReadingFilter filter, const LsPaging *paging, GError **error)
{
    filter.quantity = LS_TEMPERATURE;
    filter.unit = LS_CELSIUS;
    filter.rounded = true;
    return as_temperatures(ls_readings_list(db, &filter, paging, error));
}
