#include "query/export/commonmark.h"

static char *place_picture(const char *address, void *unused)
{
    return g_str_equal(address, "http://a/kept") ? g_strdup("files/1.png") : NULL;
}

static void test_wikilinks(void)
{
    static const char *const cases[][2] = {
        { "see [[My_Page#a|b]] and *[[c]]", "see [[My_Page#a|b]] and \\*[[c]]" },
        { "[[a]](javascript:b) [[<b>]] [[c", "\\[\\[a\\]\\](javascript:b) \\[\\[\\<b\\>\\]\\] \\[\\[c" },
        { "[[[a]][[b]]]", "\\[[[a]][[b]]\\]" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        ls_commonmark_append_typed(out, cases[i][0]);
        g_assert_cmpstr(out->str, ==, cases[i][1]);
    }
}

static void test_reading_copy(void)
{
    static const char *const cases[][2] = {
        { "<p># a</p>\n<p>1. b &lt;i&gt; [c](d) &amp;lt;</p>",
          "\\# a\n\n1\\. b \\<i\\> \\[c\\](d) \\&lt;\n" },
        { "<p>Look!<a href=\"http://a/b)c\">x</a> <code>d*</code> <code>`&lt;</code></p>",
          "Look\\![x](http://a/b%29c) `d*` \\`\\<\n" },
        { "<ol start=\"9\"><li>a</li><li>b</li></ol><p>c</p><ol start=\"x\"><li>d</li></ol>",
          "9. a\n10. b\n\nc\n\n1. d\n" },
        { "<ul><li>a<ol><li>b</li>\n<li>c</li></ol></li>\n<li>d</li></ul>",
          "- a\n  \n  1. b\n  2. c\n\n- d\n" },
        { "<blockquote><p>a</p>\n<pre>```\n&lt;b&gt;</pre></blockquote><p>c</p>",
          "> a\n> \n> ````\n> ```\n> <b>\n> ````\n\nc\n" },
        { "<p>10<sup>3</sup> <math><mfrac><mi>a</mi><mn>2</mn></mfrac><mo>&lt;</mo></math></p>",
          "10<sup>3</sup> a/2\\<\n" },
        { "<p><a href=\"#copy-a-1\">1</a><span id=\"copy-a-1\"></span>b<span id='copy-\"x'></span></p>",
          "[1](#copy-a-1)<span id=\"copy-a-1\"></span>b\n" },
        { "<img src=\"http://a/kept\" alt=\"x\"><img src=\"http://a/b\">",
          "![x](files/1.png)![](http://a/b)\n" },
        { "<ul><li>a</li></ul><pre>&lt;b&gt;</pre>", "- a\n\n```\n<b>\n```\n" },
        { "<table><tr><th>a|</th>\n<th>b</th></tr><tr><td>1</td><td></td></tr></table>",
          "| a\\| | b |\n| --- | --- |\n| 1 |  |\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        ls_commonmark_append_html(out, cases[i][0], place_picture, NULL);
        g_assert_cmpstr(out->str, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/commonmark", test_reading_copy);
    g_test_add_func("/export/wikilinks", test_wikilinks);
    return g_test_run();
}
