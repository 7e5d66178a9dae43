#include "common/period-name.h"

#include "common/date.h"
#include "common/error.h"
#include "common/when.h"

#include <string.h>

#define DAY_FORMAT "%Y-%m-%d"

static char *name_unit(const char *word, GDateTime *now, int back)
{
    static const struct {
        const char *word, *format;
        int months, days;
    } units[] = { { "week", "%G-W%V", 0, 7 }, { "month", "%Y-%m", 1, 0 }, { "year", "%Y", 12, 0 } };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!g_str_equal(word, units[i].word))
            continue;
        g_autoptr(GDateTime) then =
            g_date_time_add_full(now, 0, -back * units[i].months, -back * units[i].days, 0, 0, 0);
        return g_date_time_format(then, units[i].format);
    }
    return NULL;
}

/* A month by its name, with a day or a year or both, in any order. Without a year it is the latest to have
 * begun. */
static char *name_by_month(char **words, GDateTime *now)
{
    int year = 0;
    int month = 0;
    int day = 0;
    for (char **word = words; *word; word++) {
        gint64 number = ls_month_named(*word);
        int *part = number ? &month : strlen(*word) == strlen("2026") ? &year : &day;
        if (*part || (!number && !g_ascii_string_to_signed(*word, 10, 1, 9999, &number, NULL)))
            return NULL;
        *part = (int)number;
    }
    if (!month)
        return NULL;
    bool is_ahead = 100 * month + day > 100 * g_date_time_get_month(now) + g_date_time_get_day_of_month(now);
    year = year ? year : g_date_time_get_year(now) - is_ahead;
    return day ? g_strdup_printf("%04d-%02d-%02d", year, month, day)
               : g_strdup_printf("%04d-%02d", year, month);
}

static char *name_by_words(const char *text, GDateTime *now)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
    guint count = g_strv_length(words);
    char *name = NULL;
    if (count == 1 && g_str_equal(words[0], "tomorrow")) {
        g_autoptr(GDateTime) tomorrow = g_date_time_add_days(now, 1);
        name = g_date_time_format(tomorrow, DAY_FORMAT);
    } else if (count == 1) {
        name = name_unit(words[0], now, 0);
    } else if (count == 2 && g_str_equal(words[0], "next")) {
        name = name_unit(words[1], now, -1);
    } else if (count == 2 && (g_str_equal(words[0], "this") || g_str_equal(words[0], "last"))) {
        name = name_unit(words[1], now, g_str_equal(words[0], "last"));
    }
    return name ? name : name_by_month(words, now);
}

char *ls_period_named(const char *text, GDateTime *now, GError **error)
{
    if (g_regex_match_simple("^\\d{4}(-W\\d\\d|(-\\d\\d){0,2})$", text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return g_ascii_strup(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *name = name_by_words(valid, now);
    gint64 time;
    if (!name && ls_when_parse_at(valid, now, &time, NULL)) {
        g_autoptr(GDateTime) meant = g_date_time_add(now, time - ls_time_from_date(now));
        name = meant ? g_date_time_format(meant, DAY_FORMAT) : NULL;
    }
    if (!name)
        ls_fail(error, LS_ERROR_INVALID,
                "\"%s\" is not such as yesterday, \"last tuesday\", 2026-03-01, \"last week\", march or 2026",
                valid);
    return name;
}

/* A zone that came from a file has no name that the server would know. */
char *ls_zone_name(GDateTime *now)
{
    const char *name = g_time_zone_get_identifier(g_date_time_get_timezone(now));
    name += *name == ':';
    return *name == '/' ? g_date_time_format(now, "%:z") : g_strdup(name);
}
