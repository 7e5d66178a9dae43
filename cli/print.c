#include "cli/print.h"

#include "common/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void ls_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = ls_text_printable(line);
    puts(printable);
}

void ls_print_lines(const char *indent, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        ls_print("%s%s", indent, *line);
}

void ls_print_json(const json_t *value)
{
    g_autofree char *text = ls_json_dump(value);
    const char *start = text;
    /* JSON lets the C1 controls, U+0080 to U+009F, through as they are. */
    for (const char *at = text; (at = strchr(at, '\xC2')); at += 2) {
        if ((guchar)at[1] < 0xA0) {
            printf("%.*s\\u%04x", (int)(at - start), start, (guchar)at[1]);
            start = at + 2;
        }
    }
    puts(start);
}

void ls_print_answer(bool json, const json_t *answer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (json)
        ls_print_json(answer);
    else
        ls_print("%s", line);
}

void ls_print_field(const char *label, const char *value)
{
    if (!ls_is_empty(value))
        ls_print("%-13s %s", label, value);
}

void ls_print_progress(const char *text)
{
    if (!isatty(STDERR_FILENO))
        return;
    g_autofree char *printable = ls_text_printable(ls_text_or(text, ""));
    fprintf(stderr, "\r\033[K%s", printable);
}

char *ls_format_list(const json_t *strings, const char *separator)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(strings); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? separator : "",
                               json_string_value(json_array_get(strings, i)));
    return g_string_free(list, FALSE);
}

char *ls_format_time(const char *rfc3339, const char *format)
{
    g_autoptr(GDateTime) utc = rfc3339 ? g_date_time_new_from_iso8601(rfc3339, NULL) : NULL;
    g_autoptr(GDateTime) local = utc ? g_date_time_to_local(utc) : NULL;
    return local ? g_date_time_format(local, format) : g_strdup(ls_text_or(rfc3339, ""));
}

char *ls_format_links(gint64 count)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " link%s", count, count == 1 ? "" : "s");
}

char *ls_format_duration(double seconds)
{
    if (seconds < 1)
        return g_strdup_printf("%.0f ms", seconds * 1000);
    if (seconds < 120)
        return g_strdup_printf(seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    if (seconds < 2 * 3600)
        return g_strdup_printf("%.0f min", seconds / 60);
    if (seconds < 2 * 86400)
        return g_strdup_printf("%.0f hours", seconds / 3600);
    return g_strdup_printf("%.0f days", seconds / 86400);
}
