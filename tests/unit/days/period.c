#include "query/days/period.h"

#include "common/clock.h"
#include "common/period-name.h"

static void test_days_on_which_the_clocks_change(void)
{
    static const struct {
        const char *zone, *date, *since;
        int minutes;
    } cases[] = {
        { NULL, "2026-03-01", "2026-03-01T00:00", 24 * 60 },
        { "+05:30", "2026-03-01", "2026-02-28T18:30", 24 * 60 },
        { "Europe/Berlin", "2026-03-29", "2026-03-28T23:00", 23 * 60 },
        { "Europe/Berlin", "2026-10-25", "2026-10-24T22:00", 25 * 60 },
        { "Australia/Lord_Howe", "2023-10-01", "2023-09-30T13:30", 23 * 60 + 30 },
        /* No midnight; two of them; and a second 23:00. */
        { "America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00", 23 * 60 },
        { "America/Havana", "2023-11-05", "2023-11-05T04:00", 25 * 60 },
        { "America/Sao_Paulo", "2018-02-17", "2018-02-17T02:00", 25 * 60 },
        /* Samoa went from the 29th to the 31st. */
        { "Pacific/Apia", "2011-12-30", "2011-12-30T10:00", 0 },
        { "Pacific/Apia", "2011-12-31", "2011-12-30T10:00", 24 * 60 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsPeriod) day = ls_period_parse(cases[i].date, cases[i].zone, NULL);
        g_autofree char *since = g_strndup(ls_time_format(day->since).text, 16);
        g_assert_cmpstr(since, ==, cases[i].since);
        g_assert_cmpint((day->until - day->since) / G_TIME_SPAN_MINUTE, ==, cases[i].minutes);
    }
}

static void test_every_instant_lies_in_its_own_date(void)
{
    static const char *const zones[] = { "Europe/London", "America/Santiago", "Asia/Kathmandu",
                                         "Pacific/Kiritimati" };
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        g_autoptr(LsPeriod) year = ls_period_parse("2024", zones[i], NULL);
        for (gint64 time = year->since; time < year->until; time += 97 * G_TIME_SPAN_MINUTE) {
            g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(time / G_USEC_PER_SEC);
            g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, year->zone);
            g_assert_cmpint(ls_period_day_of(year, time) + 1, ==, g_date_time_get_day_of_year(local));
        }
    }
}

static void test_names(void)
{
    static const struct {
        const char *name, *first, *previous, *next;
        guint days;
    } cases[] = {
        { "2024-02-29", "2024-02-29", "2024-02-28", "2024-03-01", 1 },
        { "2026-W01", "2025-12-29", "2025-W52", "2026-W02", 7 },
        { "2026-W53", "2026-12-28", "2026-W52", "2027-W01", 7 },
        { "2024-02", "2024-02-01", "2024-01", "2024-03", 29 },
        { "2024", "2024-01-01", "2023", "2025", 366 },
        { "0002", "0002-01-01", "", "0003", 365 },
        { "9998-12", "9998-12-01", "9998-11", "", 31 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsPeriod) period = ls_period_parse(cases[i].name, "Pacific/Auckland", NULL);
        LsDateText names[] = { ls_period_name(period, 0), ls_period_date(period, 0),
                               ls_period_name(period, -1), ls_period_name(period, 1) };
        g_assert_cmpstr(names[0].text, ==, cases[i].name);
        g_assert_cmpstr(names[1].text, ==, cases[i].first);
        g_assert_cmpstr(names[2].text, ==, cases[i].previous);
        g_assert_cmpstr(names[3].text, ==, cases[i].next);
        g_assert_cmpuint(period->days, ==, cases[i].days);
    }
}

static void test_refusals(void)
{
    static const char *const names[] = { "",         "today",    "2026-3", "2026-13", "2025-02-29",
                                         "2025-W53", "2026-W00", "0000",   "9999",    "2026-03-01T" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_null(ls_period_parse(names[i], NULL, NULL));
    static const char *const zones[] = { "Mars/Olympus", "/usr/share/zoneinfo/UTC", "../zoneinfo/UTC",
                                         "Europe", "zone.tab" };
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++)
        g_assert_null(ls_period_parse("2026", zones[i], NULL));
}

static void test_what_people_type(void)
{
    static const char *const cases[][2] = {
        { "today", "2026-03-30" },
        { "yesterday", "2026-03-29" },
        { "tomorrow", "2026-03-31" },
        { "last tuesday", "2026-03-24" },
        { "3 days ago", "2026-03-27" },
        { "2026-03-01T23:30Z", "2026-03-02" },
        { "week", "2026-W14" },
        { "next week", "2026-W15" },
        { "Last Week", "2026-W13" },
        { "2026-w09", "2026-W09" },
        { "this month", "2026-03" },
        { "last month", "2026-02" },
        { "last year", "2025" },
        { "2024", "2024" },
        { "march", "2026-03" },
        { "dec", "2025-12" },
        { "may 2020", "2020-05" },
        { "31 march", "2025-03-31" },
        { "March 3, 2021", "2021-03-03" },
        { "march may", NULL },
        { "soon", NULL },
        { "", NULL },
    };
    g_autoptr(GTimeZone) berlin = g_time_zone_new_identifier("Europe/Berlin");
    g_autoptr(GDateTime) now = g_date_time_new(berlin, 2026, 3, 30, 0, 30, 0.5);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = ls_period_named(cases[i][0], now, NULL);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/period/days-on-which-the-clocks-change", test_days_on_which_the_clocks_change);
    g_test_add_func("/period/every-instant-lies-in-its-own-date", test_every_instant_lies_in_its_own_date);
    g_test_add_func("/period/names", test_names);
    g_test_add_func("/period/refusals", test_refusals);
    g_test_add_func("/period/what-people-type", test_what_people_type);
    return g_test_run();
}
