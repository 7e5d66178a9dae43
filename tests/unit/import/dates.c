#include "tests/unit/import/describe.h"

static char *read_alone(const char *text)
{
    LsImportRow *row = ls_import_row_new();
    ls_import_set_date(row, text);
    ls_import_settle_date(row, LS_ORDER_UNKNOWN);
    char *found = row->saved_at != LS_TIME_NONE ? g_strndup(ls_time_format(row->saved_at).text, 19)
                                                : g_strdup(row->warning ? "?" : "");
    ls_import_row_free(row);
    return found;
}

static void expect_all(const char *expected, const char *const *texts)
{
    for (; *texts; texts++) {
        g_autofree char *found = read_alone(*texts);
        if (!g_str_equal(found, expected))
            g_test_fail_printf("%s is read as \"%s\", not \"%s\"", *texts, found, expected);
    }
}

#define ALL(expected, ...) expect_all(expected, (const char *const[]){ __VA_ARGS__, NULL })

static void test_spellings(void)
{
    ALL("2017-07-14T00:00:00", "2017-07-14", "2017/7/14", "2017.07.14", "7/14/2017", "7/14/17", "14.07.2017",
        "14. 7. 2017", "14-07-2017", "Jul 14, 2017", "14th of July 2017", "14-Jul-17",
        "Friday, July 14, 2017", "2017年7月14日", "20170714", "42930", "7/14/2017 12:00 AM");
    ALL("2017-07-14T02:40:00", "1500000000", "1500000000000", "1500000000000000", "1500000000000000000",
        "1,500,000,000", "1500000000.0", "201707140240", "20170714024000", "20170714T024000Z", "42930.111111",
        "2017/07/14 02:40", "2017-07-14 2:40", "2017-07-14T04:40:00+0200", "2017-07-14 02:40:00 UTC",
        "2017-07-14 04:40:00 +0200 CEST", "Fri, 14 Jul 2017 02:40:00 GMT", "Fri Jul 14 02:40:00 +0000 2017",
        "Fri Jul 14 2017 08:10:00 GMT+0530 (India Standard Time)", "July 13, 2017 at 10:40\u202FPM EDT",
        "7/13/2017, 9:40:00 p.m. -05:00", "2017/07/14T02:40:00Z");
    ALL("2017-07-14T12:00:00", "Jul 14 2017 12pm", "14.07.2017 12:00");
    ALL("2017-03-03T00:00:00", "3/3/2017");
    ALL("", "0", " ", "0001-01-01T00:00:00Z");
}

static void test_doubtful_dates_are_warnings(void)
{
    ALL("?", "01/02/2024", "1.5E+09", "2024", "17-07-14", "July 2017", "14 July", "2/30/2017", "13/13/2017",
        "140720170240", "13350000000000000", "2017071402", "2017-07-14 02:40 IST", "yesterday", "-1",
        "2017-07-14 25:00", "caf\xE9");
    ALL("?", "2999-01-01", "29990101", "99999999999", "1/15/2999", "1/15/89");
}

static void test_one_date_settles_its_column(void)
{
    EXPECT("url;date\na;1/2/2020\nb;25/2/2020\n", "a 2020-02-01T00:00; b 2020-02-25T00:00");
    EXPECT("url;date\na;2/25/2020\nb;1/2/2020\n", "a 2020-02-25T00:00; b 2020-01-02T00:00");
    EXPECT("url;date\na;1/2/2020\nb;2020-02-25\n", "a ?; b 2020-02-25T00:00");
    EXPECT("url;date\na;1/2/2020\nb;25/2/2020\nc;2/25/2020", "a ?; b 2020-02-25T00:00; c 2020-02-25T00:00");
    EXPECT("[{\"url\":\"a\",\"date\":\"1.2.20\"},{\"url\":\"b\",\"date\":\"25.2.20\"}]",
           "a 2020-02-01T00:00; b 2020-02-25T00:00");
}

static void test_a_date_is_read_as_it_was_written(void)
{
    static const char *const layouts[] = {
        "%s",
        "%s000",
        "%Y%m%d%H%M%S",
        "%Y-%m-%d %H:%M:%S",
        "%Y/%-m/%-d %-H:%M:%S",
        "%d.%m.%Y %H:%M:%S",
        "%-m/%-d/%y %-I:%M:%S %p",
        "%d/%m/%Y %H:%M:%S",
        "%a, %d %b %Y %H:%M:%S %z",
        "%B %-d, %Y %I:%M:%S %p",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GDateTime) time =
            g_date_time_new_from_unix_utc(g_rand_int_range(random, 700000000, 1700000000));
        const char *layout = layouts[round % (int)G_N_ELEMENTS(layouts)];
        g_autofree char *text = g_date_time_format(time, layout);
        LsDate date = ls_date_read(text, g_str_has_prefix(layout, "%d") ? LS_DAY_FIRST : LS_MONTH_FIRST);
        if (date.outcome != LS_DATE_READ || date.time != ls_time_from_date(time))
            g_test_fail_printf("%s is misread", text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/dates/spellings", test_spellings);
    g_test_add_func("/import/dates/doubtful-dates-are-warnings", test_doubtful_dates_are_warnings);
    g_test_add_func("/import/dates/one-date-settles-its-column", test_one_date_settles_its_column);
    g_test_add_func("/import/dates/a-date-is-read-as-it-was-written", test_a_date_is_read_as_it_was_written);
    return g_test_run();
}
