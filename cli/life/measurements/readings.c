/* lifestream measurements, and lifestream readings, which is the same for temperatures alone. */
#include "cli/client.h"
#include "cli/print.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/measurement/sensor.h"

#include <unistd.h>

#define SCREENFUL 48

static struct {
    char *by;
    char *since;
    char *until;
    int limit;
    bool json;
    const json_t *series; /* that is being listed */
} asked;

static const LsArguments *parse(int argc, char **argv)
{
    asked.limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    const GOptionEntry options[] = {
        { "by", 0, 0, G_OPTION_ARG_STRING, &asked.by, "Summarise each minute, hour or day",
          "minute|hour|day" },
        { "since", 0, 0, G_OPTION_ARG_STRING, &asked.since, "From this time, such as \"3 days ago\"",
          "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &asked.until, "Before this time", "WHEN" },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &asked.limit,
          "At most this many; 0 for all (48 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (arguments->count == 0 && (asked.by || asked.since || asked.until))
        exit(ls_command_misuse("--by, --since and --until need a sensor"));
    asked.json = arguments->json;
    return arguments;
}

static char *sensor_argument(const char *text)
{
    g_autofree char *name = g_utf8_make_valid(text, -1);
    return g_str_has_prefix(name, "sensor:") ? g_strdup(name) : ls_sensor_id(name);
}

static bool list(GString *path, void (*print)(const json_t *reading), GError **error)
{
    ls_path_add(path, "by", asked.by);
    if (asked.by)
        ls_path_add_zone(path);
    return ls_path_add_time(path, "since", asked.since, error) &&
           ls_path_add_time(path, "until", asked.until, error) &&
           ls_client_each(path->str, asked.limit, print, error) >= 0;
}

/* @spread is said of a summary. */
static void print_line(const json_t *reading, const char *name, const char *amount, const char *spread)
{
    /* A day's mean was not measured at midnight. */
    g_autofree char *time = ls_format_time(ls_json_text(reading, "occurred_at"),
                                           g_strcmp0(asked.by, "day") == 0 ? "%F" : "%F %R");
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s  %s  %s", time, name, amount);
    gint64 count = ls_json_int(reading, "readings");
    if (count > 0)
        g_string_append_printf(line, "  (%s in %" G_GINT64_FORMAT " reading%s)", spread, count,
                               count == 1 ? "" : "s");
    static const char *const percentages[] = { "humidity", "battery", NULL };
    for (const char *const *key = percentages; *key; key++)
        if (json_is_number(json_object_get(reading, *key)))
            g_string_append_printf(line, "  %s %.0f%%", *key, ls_json_number(reading, *key));
    ls_print("%s", line->str);
}

static void print_temperature(const json_t *reading)
{
    g_autofree char *amount = g_strdup_printf("%5.1f °C", ls_json_number(reading, "celsius"));
    g_autofree char *spread = g_strdup_printf("%.1f to %.1f", ls_json_number(reading, "min_celsius"),
                                              ls_json_number(reading, "max_celsius"));
    print_line(reading, ls_json_text(reading, "subject_id"), amount, spread);
}

int ls_verb_readings(int argc, char **argv)
{
    const LsArguments *arguments = parse(argc, argv);
    g_autofree char *id = arguments->count > 0 ? sensor_argument(arguments->words[0]) : NULL;
    g_autoptr(GString) path = id ? ls_path_new("/v1/sensors/", id, "/readings") : g_string_new("/v1/sensors");
    g_autoptr(GError) error = NULL;
    return ls_client_open(arguments, &error) &&
                   list(path, asked.json ? ls_print_json : print_temperature, &error)
               ? LS_EXIT_OK
               : ls_command_fail(error);
}

static void print_measurement(const json_t *reading)
{
    const json_t *series = asked.series ? asked.series : reading;
    const char *quantity = ls_json_text(series, "quantity");
    const char *unit = ls_json_text(series, "unit");
    if (asked.json) {
        g_autoptr(json_t) whole = json_deep_copy(reading);
        json_object_update_new(whole, json_pack("{s:s, s:s}", "quantity", quantity, "unit", unit));
        ls_print_json(whole);
        return;
    }
    g_autofree char *name = g_strconcat(ls_json_text(series, "subject_id"), "  ", quantity, NULL);
    g_autofree char *amount = ls_format_measured(ls_json_number(reading, "value"), unit);
    g_autofree char *low = ls_format_measured(ls_json_number(reading, "min"), unit);
    g_autofree char *high = ls_format_measured(ls_json_number(reading, "max"), unit);
    g_autofree char *spread = g_strconcat(low, " to ", high, NULL);
    print_line(reading, name, amount, spread);
}

static bool is_named(const json_t *series, const LsArguments *arguments)
{
    g_autofree char *id = sensor_argument(arguments->words[0]);
    g_autofree char *by_name = ls_sensor_id(ls_json_text(series, "sensor"));
    const char *own = ls_json_text(series, "subject_id");
    return (g_str_equal(own, id) || g_str_equal(by_name, id) || g_str_equal(own, arguments->words[0])) &&
           (arguments->count < 2 ||
            g_ascii_strcasecmp(ls_json_text(series, "quantity"), arguments->words[1]) == 0);
}

/* One series after another, so that units never mix. */
static bool list_named(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) page = ls_client_call("GET", "/v1/series", NULL, error);
    size_t i;
    const json_t *series;
    json_array_foreach (json_object_get(page, "items"), i, series) {
        if (!is_named(series, arguments))
            continue;
        if (asked.series && !asked.json)
            putchar('\n');
        asked.series = series;
        g_autoptr(GString) path = g_string_new("/v1/measurements");
        static const char *const keys[] = { "subject_id", "quantity", "unit", NULL };
        for (const char *const *key = keys; *key; key++)
            ls_path_add(path, *key, ls_json_text(series, *key));
        if (!list(path, print_measurement, error))
            return false;
    }
    return page && (asked.series || ls_fail(error, LS_ERROR_NOT_FOUND,
                                            "nothing was measured under that name; `lifestream measurements` "
                                            "lists the sensors and their quantities"));
}

int ls_verb_measurements(int argc, char **argv)
{
    const LsArguments *arguments = parse(argc, argv);
    g_autoptr(GError) error = NULL;
    bool listed = ls_client_open(arguments, &error) &&
                  (arguments->count > 0 ? list_named(arguments, &error)
                                        : ls_client_each("/v1/series", 0, print_measurement, &error) >= 0);
    return listed ? LS_EXIT_OK : ls_command_fail(error);
}
