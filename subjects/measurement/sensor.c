#include "subjects/measurement/sensor.h"

#include "common/text.h"

#include <math.h>
#include <string.h>

char *ls_sensor_id(const char *name)
{
    GString *id = g_string_new("sensor:");
    bool in_space = false;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c))
            g_string_append_unichar(id, g_unichar_tolower(c));
        else if (!in_space)
            g_string_append_c(id, '_');
        in_space = g_unichar_isspace(c);
    }
    return g_string_free(id, FALSE);
}

static char *with_spaces(const char *text)
{
    return g_strdelimit(g_strdup(text), "_", ' ');
}

char *ls_sensor_name(const char *name, const char *subject_id)
{
    const char *colon = strchr(subject_id, ':');
    g_autofree char *words = with_spaces(ls_text_or(name, colon ? colon + 1 : subject_id));
    if (!*words)
        return g_strdup(subject_id);
    GString *capitalised =
        g_string_append_unichar(g_string_new(NULL), g_unichar_totitle(g_utf8_get_char(words)));
    return g_string_free(g_string_append(capitalised, g_utf8_next_char(words)), FALSE);
}

static char *between_spaces(const char *words)
{
    g_autofree char *folded = g_utf8_casefold(words, -1);
    return g_strconcat(" ", folded, " ", NULL);
}

char *ls_series_name(const char *sensor, const char *quantity)
{
    g_autofree char *words = with_spaces(quantity);
    g_autofree char *whole = between_spaces(sensor);
    g_autofree char *part = between_spaces(words);
    return strstr(whole, part) ? g_strdup(sensor) : g_strconcat(sensor, " ", words, NULL);
}

char *ls_format_measured(double value, const char *unit)
{
    const char *space = *unit && !g_str_equal(unit, "%") ? " " : "";
    double size = fabs(value);
    if (size < 1e9 && g_str_equal(unit, LS_CELSIUS))
        return g_strdup_printf("%.1f%s%s", value, space, unit);
    if (size < 1 || size >= 1e12)
        return g_strdup_printf("%.3g%s%s", value, space, unit);
    double scale = size < 100 ? 100 : 10;
    return g_strdup_printf("%.14g%s%s", round(value * scale) / scale, space, unit);
}

char *ls_describe_measured(const LsEvent *event, const char *sensor, const char *quantity, double value,
                           const char *unit)
{
    g_autofree char *sensor_name = ls_sensor_name(sensor, event->subject_id);
    g_autofree char *name = ls_series_name(sensor_name, quantity);
    g_autofree char *amount = ls_format_measured(value, unit);
    return g_strconcat(name, ": ", amount, NULL);
}
