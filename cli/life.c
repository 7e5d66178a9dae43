/* lifestream todos and readings */
#include "cli/client.h"
#include "cli/print.h"
#include "common/id.h"
#include "common/text.h"
#include "subjects/temperature/events.h"

#include <unistd.h>

#define SCREENFUL 48

static void print_todo(const json_t *todo)
{
    const char *state = ls_json_text(todo, "state");
    const char *due = ls_json_text(todo, "due_at");
    int completions = (int)ls_json_int(todo, "completions");
    g_autofree char *times = completions > 1 ? g_strdup_printf("  done %d times", completions) : g_strdup("");
    ls_print("[%c] %s%s%s%s  (%s)",
             g_str_equal(state, "open")      ? ' '
             : g_str_equal(state, "deleted") ? '-'
                                             : 'x',
             ls_json_text(todo, "title"), due ? "  due " : "", ls_text_or(due, ""), times,
             ls_json_text(todo, "subject_id"));
}

int ls_command_todos(int argc, char **argv)
{
    g_autofree char *state = NULL;
    g_autofree char *as_of = NULL;
    const GOptionEntry options[] = {
        { "state", 0, 0, G_OPTION_ARG_STRING, &state, "open, completed, deleted or all (the first two)",
          "STATE" },
        { "as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "As they stood then, such as \"last tuesday\"",
          "WHEN" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GString) path = g_string_new("/v1/todos");
    ls_path_add(path, "state", state);
    g_autoptr(GError) error = NULL;
    if (!ls_path_add_time(path, "as_of", as_of, &error) || !ls_client_open(arguments, &error) ||
        ls_client_each(path->str, 0, arguments->json ? ls_print_json : print_todo, &error) < 0)
        return ls_command_fail(error);
    return LS_EXIT_OK;
}

static void print_reading(const json_t *reading)
{
    g_autofree char *time = ls_format_time(ls_json_text(reading, "occurred_at"), "%F %R");
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s  %s  %5.1f °C", time, ls_json_text(reading, "subject_id"),
                    json_number_value(json_object_get(reading, "celsius")));
    if (json_object_get(reading, "readings"))
        g_string_append_printf(line, "  (%.1f to %.1f in %d readings)",
                               json_number_value(json_object_get(reading, "min_celsius")),
                               json_number_value(json_object_get(reading, "max_celsius")),
                               (int)ls_json_int(reading, "readings"));
    static const char *const percentages[] = { "humidity", "battery", NULL };
    for (const char *const *key = percentages; *key; key++)
        if (json_is_number(json_object_get(reading, *key)))
            g_string_append_printf(line, "  %s %.0f%%", *key,
                                   json_number_value(json_object_get(reading, *key)));
    ls_print("%s", line->str);
}

static GString *readings_path(const char *sensor, const char *by)
{
    g_autofree char *name = g_utf8_make_valid(sensor, -1);
    g_autofree char *id = g_str_has_prefix(name, "sensor:") ? g_strdup(name) : ls_sensor_id(name);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    GString *path = ls_path_new("/v1/sensors/", id, "/readings");
    ls_path_add(path, "by", by);
    ls_path_add(path, "zone", by ? g_time_zone_get_identifier(zone) : NULL);
    return path;
}

int ls_command_readings(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    g_autofree char *by = NULL;
    g_autofree char *since = NULL;
    g_autofree char *until = NULL;
    const GOptionEntry options[] = {
        { "by", 0, 0, G_OPTION_ARG_STRING, &by, "Summarise each hour or day", "hour|day" },
        { "since", 0, 0, G_OPTION_ARG_STRING, &since, "From this time, such as \"3 days ago\"", "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, "Before this time", "WHEN" },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (48 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (arguments->count == 0 && (by || since || until))
        return ls_command_misuse("--by, --since and --until need a sensor");
    g_autoptr(GString) path =
        arguments->count > 0 ? readings_path(arguments->words[0], by) : g_string_new("/v1/sensors");
    g_autoptr(GError) error = NULL;
    if (!ls_path_add_time(path, "since", since, &error) || !ls_path_add_time(path, "until", until, &error) ||
        !ls_client_open(arguments, &error) ||
        ls_client_each(path->str, limit, arguments->json ? ls_print_json : print_reading, &error) < 0)
        return ls_command_fail(error);
    return LS_EXIT_OK;
}
