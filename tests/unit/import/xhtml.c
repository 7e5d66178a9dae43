#include "query/export/book/xhtml.h"

static char *place_picture(const char *address, void *unused)
{
    return g_str_equal(address, "http://a/kept") ? g_strdup("files/1.png") : NULL;
}

static GString *convert(const char *html)
{
    GString *out = g_string_new(NULL);
    ls_xhtml_append_copy(out, html, place_picture, NULL);
    return out;
}

static void test_cases(void)
{
    static const char *const cases[][2] = {
        { "<h1>a&nbsp;&lt;&#1;</h1><p dir=rtl onclick=x>b<br>c",
          "<h2>a\u00A0&lt; </h2><p dir=\"rtl\">b<br/>c</p>" },
        { "<p><em>a<ul>b<li>c</ul></em>d", "<p><em>a</em></p><ul><li>b</li><li>c</li></ul>d" },
        { "a<li>b<td>c", "a<br/>b<br/>c" },
        { "<table><caption>a</caption><td colspan=2 rowspan=x>b<th><h2>c</h2></table>",
          "<table><caption>a</caption><tr><td colspan=\"2\">b</td><th>c</th></tr></table>" },
        { "<a href='#copy-1'>a</a><a href='#copy-2'>b</a><span id=copy-1></span><span id=copy-1></span>",
          "<a href=\"#copy-1\">a</a><a>b</a><span id=\"copy-1\"></span>" },
        { "<a href='javascript:x'>a<a href='http://b'>b</a><a href='http://a/b c|%#d#e'>c</a>",
          "<a>ab</a><a href=\"http://a/b%20c%7C%25#d%23e\">c</a>" },
        { "<img src='http://a/kept' alt='\"'><img src='http://a/b' alt='c'><script>d</script>",
          "<img src=\"files/1.png\" alt=\"&quot;\"/><span class=\"missing\">[A picture that is not kept: "
          "c]</span>" },
        { "<math><msup><mi>a</mi><mn>2</mn></msup></math>",
          "<math xmlns=\"http://www.w3.org/1998/Math/MathML\" "
          "alttext=\"a²\"><msup><mi>a</mi><mn>2</mn></msup></math>" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = convert(cases[i][0]);
        g_assert_cmpstr(out->str, ==, cases[i][1]);
    }
}

static void count_text(GMarkupParseContext *context, const char *text, size_t length, void *count,
                       GError **error)
{
    for (size_t i = 0; i < length; i++)
        *(int *)count += text[i] == 'Q';
}

static void test_any_markup_is_well_formed_and_keeps_its_text(void)
{
    static const char *const names[] = { "p",  "ul",      "li", "table", "tr", "td",
                                         "th", "caption", "a",  "em",    "dd", "hr" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) html = g_string_new(NULL);
        int letters = 0;
        for (int i = 0; i < round; i++, letters++)
            g_string_append_printf(html, "<%s%s>Q", g_rand_int_range(random, 0, 8) ? "" : "/",
                                   names[g_rand_int_range(random, 0, round % 2 ? G_N_ELEMENTS(names) : 4)]);
        g_autoptr(GString) out = convert(html->str);
        g_string_append(g_string_prepend(out, "<body>"), "</body>");
        int found = 0;
        const GMarkupParser parser = { .text = count_text };
        g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &found, NULL);
        g_assert_true(g_markup_parse_context_parse(context, out->str, -1, NULL));
        g_assert_true(g_markup_parse_context_end_parse(context, NULL));
        g_assert_cmpint(found, ==, letters);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/xhtml/cases", test_cases);
    g_test_add_func("/export/xhtml/any", test_any_markup_is_well_formed_and_keeps_its_text);
    return g_test_run();
}
