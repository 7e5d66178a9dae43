#include "cli/life/days/print.h"

#include "cli/print.h"
#include "common/text.h"
#include "subjects/measurement/sensor.h"

#include <string.h>

#define INDENT "         "
#define SPARKS 24

static char *format_date(const char *date, const char *format)
{
    /* A period's name, filled up to the noon of its first day. */
    static const char model[] = "0000-01-01T12:00:00Z";
    g_autofree char *whole = g_strconcat(date, model + MIN(strlen(date), strlen("0000-01-01")), NULL);
    g_autoptr(GDateTime) noon = g_date_time_new_from_iso8601(whole, NULL);
    return noon ? g_date_time_format(noon, format) : g_strdup(date);
}

static const char *text_of(const json_t *object, const char *key)
{
    return ls_text_or(ls_json_text(object, key), "");
}

static void print_words(const json_t *item, const char *indent)
{
    g_autofree char *quoted = g_strconcat(indent, "> ", NULL);
    if (ls_json_text(item, "quote"))
        ls_print_lines(quoted, ls_json_text(item, "quote"));
    if (ls_json_text(item, "note"))
        ls_print_lines(indent, ls_json_text(item, "note"));
}

static void print_part(const json_t *part)
{
    g_autofree char *time = ls_format_time(ls_json_text(part, "occurred_at"), "%R");
    if (*text_of(part, "title"))
        ls_print(INDENT "%s  %s%s%s", time, text_of(part, "title"), ls_json_text(part, "detail") ? " · " : "",
                 text_of(part, "detail"));
    print_words(part, *text_of(part, "title") ? INDENT "       " : INDENT);
}

static void print_item(const json_t *day, const json_t *item, bool unfolded)
{
    bool began_earlier = strcmp(text_of(item, "occurred_at"), text_of(day, "since")) < 0;
    bool ends_later = strcmp(text_of(item, "ended_at"), text_of(day, "until")) > 0;
    bool all_day = ls_json_flag(item, "all_day") || (began_earlier && ends_later);
    g_autofree char *time = ls_format_time(ls_json_text(item, "occurred_at"), "%R");
    g_autofree char *end = ls_format_time(all_day ? NULL : ls_json_text(item, "ended_at"),
                                          ends_later ? ", until %a %R" : ", until %R");
    ls_print("%7s  %s%s%s%s",
             all_day         ? "all day"
             : began_earlier ? "earlier"
                             : time,
             text_of(item, "verb"), ls_json_text(item, "verb") ? " " : "", text_of(item, "title"), end);
    if (ls_json_text(item, "detail"))
        ls_print(INDENT "%s", ls_json_text(item, "detail"));
    print_words(item, INDENT);
    size_t i;
    const json_t *part;
    json_array_foreach (json_object_get(item, "parts"), i, part)
        if (unfolded || !*text_of(part, "title"))
            print_part(part);
}

static char *sparkline(const json_t *series)
{
    static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
    const json_t *points = json_object_get(series, "points");
    double low = ls_json_number(series, "min");
    double range = ls_json_number(series, "max") - low;
    size_t count = MIN(json_array_size(points), SPARKS);
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        size_t first = i * json_array_size(points) / count;
        size_t end = (i + 1) * json_array_size(points) / count;
        double mean = 0;
        for (size_t at = first; at < end; at++)
            mean += json_number_value(json_array_get(json_array_get(points, at), 1)) / (double)(end - first);
        double height = range > 0 ? (mean - low) / range : 0;
        g_string_append(line, bars[height > 0 ? (int)(MIN(height, 1) * 7.49) : 0]);
    }
    return g_string_free(line, FALSE);
}

static void print_series(const json_t *period)
{
    size_t i;
    const json_t *series;
    json_array_foreach (json_object_get(period, "series"), i, series) {
        g_autofree char *line = sparkline(series);
        if (i == 0)
            ls_print("%s", "");
        g_autofree char *low = ls_format_measured(ls_json_number(series, "min"), text_of(series, "unit"));
        g_autofree char *high = ls_format_measured(ls_json_number(series, "max"), text_of(series, "unit"));
        g_autofree char *mean = ls_format_measured(ls_json_number(series, "mean"), text_of(series, "unit"));
        ls_print("%s  %s: %s to %s, mean %s", line, text_of(series, "name"), low, high, mean);
    }
}

static void print_sections(const json_t *period)
{
    size_t i;
    const json_t *section;
    json_array_foreach (json_object_get(period, "sections"), i, section) {
        ls_print("%s", "");
        ls_print("%s", text_of(section, "title"));
        size_t j;
        const json_t *entry;
        json_array_foreach (json_object_get(section, "entries"), j, entry)
            ls_print("  %s%s%s", text_of(entry, "title"), ls_json_text(entry, "detail") ? " · " : "",
                     text_of(entry, "detail"));
    }
}

/* Returns how many had anything. */
static size_t print_days(const json_t *days)
{
    size_t printed = 0;
    size_t i;
    const json_t *day;
    json_array_foreach (days, i, day) {
        g_autofree char *date = format_date(text_of(day, "date"), "%a %_d");
        if (*text_of(day, "summary") && ++printed)
            ls_print("  %s  %s", date, text_of(day, "summary"));
    }
    return printed;
}

static size_t print_calendar(const json_t *days)
{
    static const char *const shades[] = { "·", "░", "▒", "▓", "█" };
    ls_print("     1   5    10   15   20   25   30");
    size_t busy = 0;
    g_autoptr(GString) line = g_string_new(NULL);
    size_t i;
    const json_t *day;
    json_array_foreach (days, i, day) {
        g_string_append(line, shades[CLAMP(ls_json_int(day, "level"), 0, 4)]);
        busy += ls_json_int(day, "level") > 0;
        if (i + 1 < json_array_size(days) &&
            !g_str_has_suffix(text_of(json_array_get(days, i + 1), "date"), "-01"))
            continue;
        g_autofree char *month = format_date(text_of(day, "date"), "%b");
        ls_print("%-4s %s", month, line->str);
        g_string_truncate(line, 0);
    }
    return busy;
}

static char *heading_of(const json_t *period)
{
    const char *unit = text_of(period, "unit");
    if (g_str_equal(unit, "week"))
        return format_date(text_of(json_array_get(json_object_get(period, "days"), 0), "date"),
                           "The week from %-d %B %Y");
    return format_date(text_of(period, "date"), g_str_equal(unit, "day")     ? "%A, %-d %B %Y"
                                                : g_str_equal(unit, "month") ? "%OB %Y"
                                                                             : "%Y");
}

void ls_print_period(const json_t *period, bool unfolded)
{
    g_autofree char *heading = heading_of(period);
    ls_print("%s", heading);
    if (*text_of(period, "summary"))
        ls_print("%s", text_of(period, "summary"));
    ls_print("%s", "");
    const json_t *days = json_object_get(period, "days");
    size_t lines = g_str_equal(text_of(period, "unit"), "year") ? print_calendar(days) : print_days(days);
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(period, "items"), i, item)
        print_item(period, item, unfolded);
    if (lines + i + json_array_size(json_object_get(period, "sections")) == 0)
        ls_print("Nothing that you did was recorded.");
    print_sections(period);
    print_series(period);
}
