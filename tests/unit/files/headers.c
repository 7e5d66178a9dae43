#include "services/ingest/store/headers.h"

static void test_ranges(void)
{
    static const struct {
        const char *header;
        LsRangeKind kind;
        guint64 start, end;
    } cases[] = {
        { NULL, LS_RANGE_WHOLE, 0, 100 },
        { "bytes=0-0", LS_RANGE_PART, 0, 1 },
        { "Bytes=10-", LS_RANGE_PART, 10, 100 },
        { "bytes=10-99", LS_RANGE_PART, 10, 100 },
        { "bytes=10-99999999999999999999999", LS_RANGE_PART, 10, 100 },
        { "bytes=-10", LS_RANGE_PART, 90, 100 },
        { "bytes=-1000", LS_RANGE_PART, 0, 100 },
        { "bytes=-0", LS_RANGE_OUTSIDE, 100, 100 },
        { "bytes=100-", LS_RANGE_OUTSIDE, 100, 100 },
        { "bytes=9-1", LS_RANGE_WHOLE, 0, 100 },
        { "bytes=0-1,5-6", LS_RANGE_WHOLE, 0, 100 },
        { "bytes=-", LS_RANGE_WHOLE, 0, 100 },
        { "bytes=", LS_RANGE_WHOLE, 0, 100 },
        { "bytes=5", LS_RANGE_WHOLE, 0, 100 },
        { "lines=1-2", LS_RANGE_WHOLE, 0, 100 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint64 start, end;
        g_assert_cmpint(ls_range_read(cases[i].header, 100, &start, &end), ==, cases[i].kind);
        g_assert_cmpuint(start, ==, cases[i].start);
        g_assert_cmpuint(end, ==, cases[i].end);
    }
}

static void test_what_can_run_is_only_saved(void)
{
    const char *const types[] = { "text/html",
                                  "TEXT/HTML; charset=utf-8",
                                  "application/xhtml+xml",
                                  "text/xml",
                                  "text/javascript",
                                  "text/css",
                                  "image/png,text/html",
                                  "image/pn",
                                  "" };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_assert_cmpstr(ls_file_presentation(types[i]).content_type, ==, "application/octet-stream");
        g_assert_false(ls_file_presentation(types[i]).shown);
    }
    g_assert_false(ls_file_presentation("image/svg+xml").shown);
    g_assert_cmpstr(ls_file_presentation("Image/PNG; x=\r\nSet-Cookie: a").content_type, ==, "image/png");
}

static void test_a_name_stays_text(void)
{
    g_autofree char *header = ls_file_disposition(false, "é\";\r\n.txt");
    g_assert_cmpstr(header, ==,
                    "attachment; filename=\"e____.txt\"; filename*=UTF-8''%C3%A9%22%3B%0D%0A.txt");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/headers/ranges", test_ranges);
    g_test_add_func("/headers/what-can-run", test_what_can_run_is_only_saved);
    g_test_add_func("/headers/name", test_a_name_stays_text);
    return g_test_run();
}
