/* Mistyped words, and ids that are cut short. */
#include "cli/short-id.h"
#include "cli/suggest.h"
#include "common/id.h"

static void test_suggestions(void)
{
    static const char *const words[] = { "list", "listens",      "todo",  "todos",
                                         "rm",   "measurements", "--tag", NULL };
    static const char *const cases[][2] = {
        { "lsit", "\"list\"" },
        { "LIST", "\"list\"" },
        { "lis", "\"list\" or \"listens\"" },
        { "todoo", "\"todo\" or \"todos\"" },
        { "mesurments", "\"measurements\"" },
        { "meas", "\"measurements\"" },
        { "mr", "\"rm\"" },
        { "--tags", "\"--tag\"" },
        { "-tag", "\"--tag\"" },
        { "list", NULL },
        { "r", NULL },
        { "", NULL },
        { "--", NULL },
        { "banana", NULL },
        { "\xff\xfe", NULL },
        { "measurementsmeasurementsmeasurementsmeasurements", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *meant = ls_suggest(cases[i][0], words);
        g_assert_cmpstr(meant, ==, cases[i][1]);
    }
}

static void test_shortening(void)
{
    static const char *const cases[][2] = {
        { "link:3641c5f2274c5471", "link:3641c5f2" },
        { "todo:9b2e61d4-52aa-4c1e-8f3b-0d6a7c41e5f0", "todo:9b2e61d4" },
        { "01939c4e-7a1b-7003-8f3b-0d6a7c41e5f0", "01939c4e-7a1b-7003" },
        { "todo:9B2E61D4-52AA-4C1E-8F3B-0D6A7C41E5F0", "todo:9B2E61D4-52AA-4C1E-8F3B-0D6A7C41E5F0" },
        { "order:123456789012", "order:123456789012" },
        { "sensor:hall", "sensor:hall" },
        { "a:b:3641c5f2274c5471", "a:b:3641c5f2274c5471" },
        { NULL, "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LsShortId shown = ls_short_id(cases[i][0]);
        g_assert_cmpstr(shown.text, ==, cases[i][1]);
    }
}

static void test_what_is_short(void)
{
    g_assert_true(ls_is_short_id("3641"));
    g_assert_true(ls_is_short_id("link:3641c5f2"));
    g_assert_true(ls_is_short_id(ls_short_id(ls_uuid_new().text).text));
    g_assert_false(ls_is_short_id(ls_uuid_new().text));
    g_assert_false(ls_is_short_id("link:364"));
    g_assert_false(ls_is_short_id("cafe.example"));
    g_assert_false(ls_is_short_id(""));
}

static void test_ids_made_together_differ(void)
{
    LsShortId last = ls_short_id(ls_uuid_new().text);
    for (int i = 0; i < 1000; i++) {
        LsShortId next = ls_short_id(ls_uuid_new().text);
        g_assert_cmpstr(next.text, !=, last.text);
        last = next;
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/suggestions", test_suggestions);
    g_test_add_func("/cli/short-id/shortening", test_shortening);
    g_test_add_func("/cli/short-id/recognising", test_what_is_short);
    g_test_add_func("/cli/short-id/made-together", test_ids_made_together_differ);
    return g_test_run();
}
