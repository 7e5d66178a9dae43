#include "common/when.h"
#include "common/clock.h"

static void test_spellings(void)
{
    static const char *const cases[][2] = {
        { "2026-03-01", "2026-02-28T22:00:00.000000Z" },
        { "2026-03-01 09:30", "2026-03-01T07:30:00.000000Z" },
        { "2026-03-01T09:30:00.25Z", "2026-03-01T09:30:00.250000Z" },
        { "now", "2026-03-31T10:00:00.000000Z" },
        { " Yesterday ", "2026-03-29T22:00:00.000000Z" },
        { "3 days ago", "2026-03-28T10:00:00.000000Z" },
        { "an hour ago", "2026-03-31T09:00:00.000000Z" },
        { "90 min ago", "2026-03-31T08:30:00.000000Z" },
        { "1 month ago", "2026-02-28T10:00:00.000000Z" },
        { "last week", "2026-03-24T10:00:00.000000Z" },
        { "last tuesday", "2026-03-23T22:00:00.000000Z" },
        { "Mon", "2026-03-29T22:00:00.000000Z" },
        { "01/02/2026", NULL },
        { "1.5 days ago", NULL },
        { "-3 days ago", NULL },
        { "9999 years ago", NULL },
        { "", NULL },
    };
    g_autoptr(GDateTime) tuesday = g_date_time_new_from_iso8601("2026-03-31T12:00:00+02:00", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gint64 time = 0;
        bool parsed = ls_when_parse_at(cases[i][0], tuesday, &time, NULL);
        LsTimeText text = ls_time_format(time);
        g_assert_cmpstr(parsed ? text.text : NULL, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/when/spellings", test_spellings);
    return g_test_run();
}
