#include "services/fetcher/headers.h"

static void test_content_type(void)
{
    static const char *const rows[][3] = {
        { "text/html", "text/html", NULL },
        { " Text/HTML ; Charset=\"Shift_JIS\"", "text/html", "Shift_JIS" },
        { "text/html;level=1;charset=utf-8; x=y", "text/html", "utf-8" },
        { "text/html, text/html; charset=koi8-r", "text/html", "koi8-r" },
        { "application/xhtml+xml; notcharset=x", "application/xhtml+xml", NULL },
        { "html; charset=", NULL, NULL },
        { "\xff\xfe", NULL, NULL },
        { NULL, NULL, NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *media_type = ls_header_media_type(rows[i][0]);
        g_autofree char *charset = ls_header_charset(rows[i][0]);
        g_assert_cmpstr(media_type, ==, rows[i][1]);
        g_assert_cmpstr(charset, ==, rows[i][2]);
    }
}

static void test_refresh(void)
{
    static const struct {
        const char *value;
        const char *url;
        guint seconds;
    } rows[] = {
        { "0; url=https://example.com/real", "https://example.com/real", 0 },
        { "3;URL = '/a b'junk", "/a b", 3 },
        { " 1.5, url=\"/q?a;b\"", "/q?a;b", 1 },
        { "0 /next", "/next", 0 },
        { "99999999999999999999999;/late", "/late", G_MAXUINT },
        { "30" },
        { "0; url=" },
        { "0x; url=/a" },
        { "url=/a" },
        { NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        guint seconds = 0;
        g_autofree char *url = ls_header_refresh(rows[i].value, &seconds);
        g_assert_cmpstr(url, ==, rows[i].url);
        g_assert_cmpuint(seconds, ==, rows[i].seconds);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/headers/content-type", test_content_type);
    g_test_add_func("/headers/refresh", test_refresh);
    return g_test_run();
}
