#include "common/when.h"

#include "common/clock.h"
#include "common/date.h"
#include "common/error.h"

#include <string.h>

static GDateTime *start_of_day(GDateTime *now, int days_back)
{
    g_autoptr(GDateTime) day = g_date_time_add_days(now, -days_back);
    return g_date_time_new(g_date_time_get_timezone(now), g_date_time_get_year(day),
                           g_date_time_get_month(day), g_date_time_get_day_of_month(day), 0, 0, 0);
}

/* "min" will do for "minutes". */
static bool abbreviates(const char *word, const char *name)
{
    return strlen(word) >= 3 && g_str_has_prefix(name, word);
}

static GDateTime *units_ago(GDateTime *now, const char *count_text, const char *unit)
{
    static const struct {
        const char *name;
        int months, days, seconds;
    } units[] = {
        { "seconds", 0, 0, 1 }, { "minutes", 0, 0, 60 }, { "hours", 0, 0, 3600 }, { "days", 0, 1, 0 },
        { "weeks", 0, 7, 0 },   { "months", 1, 0, 0 },   { "years", 12, 0, 0 },
    };
    gint64 count = 1;
    if (!g_str_equal(count_text, "a") && !g_str_equal(count_text, "an") &&
        !g_ascii_string_to_signed(count_text, 10, 0, 9999, &count, NULL))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!abbreviates(unit, units[i].name))
            continue;
        g_autoptr(GDateTime) day = units[i].seconds > 0
                                       ? g_date_time_ref(now)
                                       : g_date_time_add_full(now, 0, (int)-count * units[i].months,
                                                              (int)-count * units[i].days, 0, 0, 0);
        return day ? g_date_time_add_seconds(day, (double)-count * units[i].seconds) : NULL;
    }
    return NULL;
}

static GDateTime *last_weekday(GDateTime *now, const char *word)
{
    int day = ls_weekday_named(word);
    return day ? start_of_day(now, (g_date_time_get_day_of_week(now) - day + 6) % 7 + 1) : NULL;
}

static GDateTime *read_words(const char *text, GDateTime *now)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
    guint count = strpbrk(text, ".,-") ? 0 : g_strv_length(words);
    if (count == 1 && g_str_equal(words[0], "now"))
        return g_date_time_ref(now);
    if (count == 1 && (g_str_equal(words[0], "today") || g_str_equal(words[0], "yesterday")))
        return start_of_day(now, g_str_equal(words[0], "yesterday"));
    if (count == 3 && g_str_equal(words[2], "ago"))
        return units_ago(now, words[0], words[1]);
    if (count == 2 && g_str_equal(words[0], "last")) {
        GDateTime *weekday = last_weekday(now, words[1]);
        return weekday ? weekday : units_ago(now, "1", words[1]);
    }
    return count == 1 ? last_weekday(now, words[0]) : NULL;
}

bool ls_when_parse_at(const char *text, GDateTime *now, gint64 *time, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text, -1));
    if (ls_time_parse_in(trimmed, g_date_time_get_timezone(now), time, NULL))
        return true;
    g_autoptr(GDateTime) meant = read_words(trimmed, now);
    if (meant)
        *time = ls_time_from_date(meant);
    return meant ||
           ls_fail(error, LS_ERROR_INVALID,
                   "\"%s\" is not a time such as 2026-03-01, \"3 days ago\" or \"last tuesday\"", trimmed);
}

bool ls_when_parse(const char *text, gint64 *time, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return ls_when_parse_at(text, now, time, error);
}
