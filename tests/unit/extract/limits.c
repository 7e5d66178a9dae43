#include "tests/unit/extract/pages.h"

static void assert_within_limits(const LsArticle *article)
{
    g_assert_cmpuint(strlen(article->text), <=, LS_EXTRACT_MAX_OUTPUT);
    g_assert_cmpuint(strlen(article->html), <=, LS_EXTRACT_MAX_OUTPUT);
    g_assert_true(g_utf8_validate(article->text, -1, NULL) && g_utf8_validate(article->html, -1, NULL));
}

static void test_huge_table(void)
{
    g_autofree char *page = repeat("<title>Big</title><table>", "<tr><td>1</td></tr>", 300000, "");
    g_autoptr(LsArticle) article = read_page(page);
    g_assert_cmpstr(article->title, ==, "Big");
    g_assert_true(article->truncated);
    assert_within_limits(article);
}

static void test_huge_image(void)
{
    g_autofree char *image =
        repeat("<img src=\"data:image/png;base64,", "AAAAAAAAAAAAAAAAAAAA", 1000000, "\">");
    g_autoptr(LsArticle) article = read_within_article(image);
    assert_has(article->text, "Whoever has the patience");
    assert_lacks(article->html, "data:");
    g_assert_false(article->truncated);
}

static void test_huge_paragraph(void)
{
    g_autoptr(GString) words = g_string_new("<p>");
    for (int i = 0; i < 150000; i++)
        g_string_append_printf(words, "w%06d ", i);
    g_autofree char *wide = repeat("<p>w000000 w000001 ", "苔&amp;", 400000, "");
    const char *const pages[] = { words->str, wide };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(LsArticle) article = read_page(pages[i]);
        g_assert_true(g_str_has_prefix(article->text, "w000000 w000001 "));
        g_assert_true(article->truncated);
        assert_within_limits(article);
    }
}

static void test_deep_nesting_loses_no_text(void)
{
    static const char *const openers[] = { "<div>", "<b></i>", "<blockquote>", "<table><tr><td>" };
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        g_autofree char *page = repeat(
            "", openers[i], 20000, PROSE "<p>See <a href=/more>the rest</a> of what is known about it.</p>");
        g_autoptr(LsArticle) article = read_page(page);
        assert_has(article->text, "Gardeners once scraped it away.");
        assert_has(article->html, "https://example.com/more");
    }
}

/* Only the first parser has the quotation open, so the copy shows that a second one took over. */
static void test_many_tag_names_lose_no_text(void)
{
    g_autoptr(GString) markup = g_string_new("<blockquote>Before.");
    for (int i = 0; i < 10000; i++)
        g_string_append_printf(markup, "<x%d/>", i);
    g_string_append(markup, "After.");
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = markup->str, .media_type = LS_MEDIA_TYPE_ARTICLE });
    g_assert_cmpstr(article->html, ==, "<blockquote><p>Before.</p>\n</blockquote>\n<p>After.</p>\n");
}

static void test_costly_markdown_is_plain_text(void)
{
    static const struct {
        const char *opening, *part;
    } cases[] = {
        { "", "[a](b)\n" }, { "", "[a](b)\r" },   { "", "[a](b)\r\n" },
        { "", "www.a.b/" }, { "", "ftp://a.b " }, { "- ", "\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *short_start = repeat("*Moss*\n\n", cases[i].opening, 1000, "a\n");
        g_autofree char *long_start = repeat("*Moss*\n\n", cases[i].opening, 20000, "a\n");
        g_autofree char *affordable = repeat(short_start, cases[i].part, 3000, "end");
        g_autofree char *costly = repeat(long_start, cases[i].part, 60000, "end");
        g_autoptr(LsArticle) rendered =
            read_document((LsDocument){ .bytes = affordable, .media_type = "text/markdown" });
        g_autoptr(LsArticle) plain =
            read_document((LsDocument){ .bytes = costly, .media_type = "text/markdown" });
        g_assert_true(g_str_has_prefix(rendered->text, "Moss\n"));
        g_assert_true(g_str_has_prefix(plain->text, "*Moss*\n") && g_str_has_suffix(plain->text, "end"));
    }
}

static void test_markdown_that_repeats_a_huge_link(void)
{
    static const char *const cases[][3] = {
        { "[moss]: /", "\n\n", "[moss] " },
        { "[moss]: /", "\n\n", "![moss]\n\n" },
        { "[moss]: / '", "'\n\n", "*[moss]* " },
        { "[moss]: / '", "'\n\n|a|\n|-|\n", "|![moss]|\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *definition = repeat(cases[i][0], "long", 50000, cases[i][1]);
        g_autofree char *markdown = repeat(definition, cases[i][2], 20000, "\n\nThe end.");
        g_autoptr(LsArticle) article =
            read_document((LsDocument){ .bytes = markdown, .media_type = "text/markdown" });
        g_assert_true(g_str_has_suffix(article->text, "The end."));
        g_assert_false(article->truncated);
    }
}

static void test_markdown_that_repeats_an_ordinary_link(void)
{
    g_autofree char *markdown = repeat("", "[moss] ", 10000, "\n\n[moss]: " PAGE_URL);
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = markdown, .media_type = "text/markdown" });
    g_assert_true(g_str_has_suffix(article->html, "<a href=\"" PAGE_URL "\">moss</a></p>\n"));
}

static void test_input_past_the_limit(void)
{
    g_autofree char *bytes = g_malloc0(LS_EXTRACT_MAX_INPUT + 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_extract(&(LsDocument){ .bytes = bytes, .length = LS_EXTRACT_MAX_INPUT + 1 }, &error));
    g_assert_error(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_TOO_LARGE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/table", test_huge_table);
    g_test_add_func("/limits/image", test_huge_image);
    g_test_add_func("/limits/paragraph", test_huge_paragraph);
    g_test_add_func("/limits/nesting", test_deep_nesting_loses_no_text);
    g_test_add_func("/limits/tag-names", test_many_tag_names_lose_no_text);
    g_test_add_func("/limits/markdown-costly", test_costly_markdown_is_plain_text);
    g_test_add_func("/limits/markdown-huge-link", test_markdown_that_repeats_a_huge_link);
    g_test_add_func("/limits/markdown-ordinary-link", test_markdown_that_repeats_an_ordinary_link);
    g_test_add_func("/limits/input", test_input_past_the_limit);
    return g_test_run();
}
