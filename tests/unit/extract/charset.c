#include "tests/unit/extract/pages.h"

static void test_declared_charset_is_used(void)
{
    static const struct {
        const char *header, *page, *title;
    } cases[] = {
        { NULL, "<title>K\xC3\xA4se</title>", "Käse" },
        { NULL, "<meta charset=\"utf-8\"><title>K\xC3\xA4se</title>", "Käse" },
        { "Shift_JIS", "<meta charset=\"shift_jis\"><title>\x93\xFA\x96\x7B\x8C\xEA</title>", "日本語" },
        { NULL, "<meta charset=\"shift_jis\"><title>\x93\xFA\x96\x7B\x8C\xEA</title>", "日本語" },
        { NULL,
          "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=koi8-r'><title>\xED\xCF\xC8</title>",
          "Мох" },
        /* The header outranks the <meta>, and a byte order mark outranks both. */
        { "utf-8", "<meta charset=\"shift_jis\"><title>日本語</title>", "日本語" },
        { "latin1", "\xEF\xBB\xBF<title>K\xC3\xA4se</title>", "Käse" },
        /* Labels mean what browsers take them to mean. */
        { "iso-8859-1", "<title>5 \x80 \x93moss\x94</title>", "5 € “moss”" },
        { "us-ascii", "<title>K\xE4se</title>", "Käse" },
        { "gb2312", "<title>\x81\x40</title>", "丂" },
        { "euc-kr", "<title>\x81\x41</title>", "갂" },
        { "big5", "<title>\xA4\xA4\xA4\xE5</title>", "中文" },
        { NULL, "<meta charset=utf-16><title>K\xC3\xA4se</title>", "Käse" },
        /* These declare nothing. */
        { "nonsense", "<meta charset=latin1><title>K\xE4se</title>", "Käse" },
        { "utf-7", "<title>a+ADw-b</title>", "a+ADw-b" },
        { NULL, "<!-- <meta charset=koi8-r> --><title>K\xC3\xA4se</title>", "Käse" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article =
            read_document((LsDocument){ .bytes = cases[i].page, .charset = cases[i].header });
        g_assert_cmpstr(article->title, ==, cases[i].title);
    }
}

static void test_utf16(void)
{
    static const gunichar2 page[] = u"\uFEFF<title>Käse</title>";
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = (const char *)page, .length = sizeof page - sizeof *page });
    g_assert_cmpstr(article->title, ==, "Käse");
}

static void test_bad_bytes_are_replaced(void)
{
    static const char page[] =
        "<meta name=author content='A\xFF'><title>Gr\xF6n</title><p>a\0b\x1B[0m&#x1b;&#xD800;</p>";
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = page, .length = sizeof page - 1, .charset = "utf-8" });
    g_assert_cmpstr(article->title, ==, "Gr\uFFFDn");
    g_assert_cmpstr(article->author, ==, "A\uFFFD");
    g_assert_cmpstr(article->text, ==, "a\uFFFDb[0m\uFFFD");
}

static void test_references(void)
{
    g_autoptr(LsArticle) article = read_page("<p>&check; &amp;lt; &lt;b&gt; &#146; &#x1F33F; &copy 2025 AT&T "
                                             "&nosuch; a&nbsp;b <a href='/?a=1&copy=2&amp;b'>c</a>");
    g_assert_cmpstr(article->text, ==, "✓ &lt; <b> ’ 🌿 © 2025 AT&T &nosuch; a b c");
    assert_has(article->html, "href=\"https://example.com/?a=1&amp;copy=2&amp;b\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/charset/declared", test_declared_charset_is_used);
    g_test_add_func("/charset/utf16", test_utf16);
    g_test_add_func("/charset/bad-bytes", test_bad_bytes_are_replaced);
    g_test_add_func("/charset/references", test_references);
    return g_test_run();
}
