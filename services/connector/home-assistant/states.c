#include "services/connector/home-assistant/states.h"

#include "common/text.h"

#include <math.h>
#include <string.h>

const char *ls_state_attribute(const json_t *state, const char *name)
{
    return ls_text_or(ls_json_text(json_object_get(state, "attributes"), name), "");
}

bool ls_state_number(const json_t *state, double *number)
{
    const char *text = ls_json_text(state, "state");
    if (ls_is_empty(text) || text[strspn(text, "0123456789+-.eE")])
        return false;
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    if (*end || !isfinite(value))
        return false;
    *number = value;
    return true;
}

bool ls_state_is_temperature(const json_t *state)
{
    return g_str_equal(ls_text_or(ls_state_attribute(state, "device_class"), "temperature"), "temperature") &&
           g_strv_contains((const char *const[]){ "°C", "°F", "K", NULL },
                           ls_state_attribute(state, "unit_of_measurement"));
}

double ls_state_celsius(const json_t *state, double number)
{
    const char *unit = ls_state_attribute(state, "unit_of_measurement");
    if (g_str_equal(unit, "°C"))
        return number;
    /* Rounded, so that 71.6 °F is 22 and not 21.999999999999996. */
    return round((g_str_equal(unit, "K") ? number - 273.15 : (number - 32) / 1.8) * 1000) / 1000;
}
