/* lifestream calendar */
#include "cli/client.h"
#include "cli/import-files.h"
#include "cli/input.h"
#include "cli/print.h"
#include "common/text.h"
#include "reader/calendar/answer.h"

#include <string.h>
#include <unistd.h>

#define SCREENFUL 30

static char *format_moment(LsMoment moment, const char *format)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    return ls_format_time(ls_time_format(ls_moment_in(moment, zone)).text, format);
}

/* "Mon 2026-03-02  09:30–10:00", and in @last_day the day on which it ends, if that is another. */
static char *format_times(const json_t *appointment, char **last_day)
{
    LsAppointment times = { .starts = (char *)ls_json_text(appointment, "starts"),
                            .ends = (char *)ls_json_text(appointment, "ends") };
    LsMoment start, end;
    if (!ls_appointment_times(&times, &start, &end, NULL))
        return g_strdup(times.starts);
    g_autofree char *day = format_moment(start, "%a %F");
    g_autofree char *from = format_moment(start, "%R");
    g_autofree char *to = format_moment(end, "–%R");
    bool lasts = end.time > start.time;
    end.time -= lasts ? G_TIME_SPAN_SECOND : 0;
    g_autofree char *last = format_moment(end, "%a %F");
    *last_day = g_str_equal(day, last) ? NULL : g_steal_pointer(&last);
    return start.is_date ? g_strconcat(day, "  all day    ", NULL)
                         : g_strconcat(day, "  ", from, lasts ? to : "      ", NULL);
}

static void print_appointment(const json_t *appointment)
{
    g_autofree char *last_day = NULL;
    g_autofree char *times = format_times(appointment, &last_day);
    g_autoptr(GString) line = g_string_new(ls_text_or(ls_json_text(appointment, "title"), "An appointment"));
    if (last_day)
        g_string_append_printf(line, ", until %s", last_day);
    if (ls_json_text(appointment, "location"))
        g_string_append_printf(line, "  @ %s", ls_json_text(appointment, "location"));
    if (!g_str_equal(ls_json_text(appointment, "status"), "confirmed"))
        g_string_append_printf(line, "  (%s)", ls_json_text(appointment, "status"));
    ls_print("%s  %s", times, line->str);
}

static void print_report(const char *name, const json_t *report)
{
    ls_print("%s: %ld new, %ld changed, %ld removed, %ld unchanged, %ld skipped", name,
             ls_json_int(report, "new"), ls_json_int(report, "changed"), ls_json_int(report, "removed"),
             ls_json_int(report, "unchanged"), ls_json_int(report, "skipped"));
    size_t i;
    const json_t *warning;
    json_array_foreach (json_object_get(report, "warnings"), i, warning)
        ls_print("  %s", json_string_value(warning));
    if (ls_json_flag(report, "accepted"))
        ls_print("The appointments will show once the database has caught up.");
}

static json_t *upload(const char *file, const char *name, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/calendar/import");
    ls_path_add(path, "name", name);
    g_autoptr(GString) bytes = ls_input_read(file, LS_CALENDAR_MAX_BYTES, error);
    return bytes ? ls_client_post(path->str, bytes, error) : NULL;
}

static bool was_used(const json_t *report)
{
    return ls_json_int(report, "new") + ls_json_int(report, "changed") + ls_json_int(report, "unchanged") >
               0 ||
           ls_json_int(report, "skipped") == 0;
}

static int import_files(const LsArguments *arguments)
{
    for (int i = 1; i < arguments->count; i++)
        if (strstr(arguments->words[i], "://"))
            return ls_command_misuse(
                "import reads files; put an address in the setting LIFESTREAM_CALENDARS");
    return ls_import_files_command(arguments, (LsFileImport){ upload, print_report, was_used });
}

int ls_verb_calendar(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    g_autofree char *since = NULL;
    g_autofree char *until = NULL;
    g_autofree char *words = NULL;
    const GOptionEntry options[] = {
        { "since", 0, 0, G_OPTION_ARG_STRING, &since, "From this time, such as \"3 days ago\" (today)",
          "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, "Before this time; alone, it lists the latest first",
          "WHEN" },
        { "find", 0, 0, G_OPTION_ARG_STRING, &words, "Only those with this text, past ones too", "TEXT" },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (30 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    bool filters = since || until || words;
    if (arguments->count > 0)
        return filters ? ls_command_misuse("--since, --until and --find go only with the list")
                       : import_files(arguments);
    g_autoptr(GString) path = g_string_new("/v1/appointments");
    ls_path_add_zone(path);
    ls_path_add(path, "q", words);
    g_autoptr(GError) error = NULL;
    if (!ls_path_add_time(path, "since", filters ? since : "today", &error) ||
        !ls_path_add_time(path, "until", until, &error) || !ls_client_open(arguments, &error))
        return ls_command_fail(error);
    int count = ls_client_each(path->str, limit, arguments->json ? ls_print_json : print_appointment, &error);
    if (count == 0 && !arguments->json)
        ls_print(filters ? "There are no such appointments."
                         : "Nothing is planned. --until now lists the past.");
    return count < 0 ? ls_command_fail(error) : LS_EXIT_OK;
}
