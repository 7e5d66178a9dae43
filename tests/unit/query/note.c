/* A note's title and its rendering. */
#include "query/note.h"
#include "subjects/link/saves.h"

#include <string.h>

static void test_headings(void)
{
    static const char *const cases[][2] = {
        { "Buy milk", "Buy milk" },
        { "\r\n\r\n## Plums\r\nRipe", "Plums" },
        { "> - [ ] **Call home**\nsoon", "Call home" },
        { "#garden is a tag", "#garden is a tag" },
        { "---\n```\n[[House]]\n```", "[[House]]" },
        { "*a* or b", "*a* or b" },
        { "***", "***" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *heading = ls_note_heading(cases[i][0], NULL);
        g_assert_cmpstr(heading, ==, cases[i][1]);
    }
}

static void test_rendering(void)
{
    static const char *const cases[][2] = {
        { "# Title\nText", "<p>Text</p>\n" },
        { "# Another\nText", "<h1>Another</h1>\n<p>Text</p>\n" },
        { "a\n*b*\nc  \nd", "<p>a<br>\n<em>b</em><br>\nc<br>\nd</p>\n" },
        { "```\na\nb\n```", "<pre><code>a\nb\n</code></pre>\n" },
        { "[[A page|its name]] ![[b.png]]", "<p>[[A page|its name]] ![[b.png]]</p>\n" },
        { "[[a *b* c]] [[__init__]](x) `[[d_e_]]`",
          "<p>[[a *b* c]] [[__init__]](x) <code>[[d_e_]]</code></p>\n" },
        { "- [x] a\n- [ ] b",
          "<ul>\n<li class=\"task-list-item\">☑ a</li>\n<li class=\"task-list-item\">☐ b</li>\n</ul>\n" },
        { "<img src=x onerror=y>", "<p>&lt;img src=x onerror=y&gt;</p>\n" },
        { "[a](https://example.com/) [b](jav&#97;script:c) [d](/v1/e 'f')",
          "<p><a href=\"https://example.com/\">a</a> <a>b</a> <a title=\"f\">d</a></p>\n" },
        { "![a](data:b)", "<p><img alt=\"a\"></p>\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *html = ls_note_html(cases[i][0], "Title");
        g_assert_cmpstr(html, ==, cases[i][1]);
    }
}

static void test_any_text_renders_inertly(void)
{
    static const char *const pieces[] = {
        "[",      "]",           "(",           ")",       "![",    "[[",   "]]",  "<",      ">",
        "\"",     "'",           "\n",          "\n\n",    "*",     "`",    "```", "# ",     "- ",
        "- [ ] ", "|",           "|-|",         " ",       "é",     "\\",   ":",   "&quot;", "&#60;",
        "script", "javascript:", "http://a.b/", "onload=", "a@b.c", "www.", "~~",  "]: ",
    };
    g_autoptr(GRegex) allowed = g_regex_new(
        "</?(p|h[1-6]|ul|ol|li|em|strong|del|code|pre|blockquote|hr|br|table|thead|tbody|tr|th|td|a|img)"
        "( (href|src)=\"(https?://|mailto:)[^\"<>]*\"| (alt|title|class|start|align)=\"[^\"<>]*\")*>",
        0, 0, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 1, 24); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *heading = ls_note_heading(text->str, NULL);
        g_autofree char *html = ls_note_html(text->str, heading);
        g_assert_true(g_utf8_validate(heading, -1, NULL) && g_utf8_validate(html, -1, NULL));
        g_autofree char *rest = g_regex_replace_literal(allowed, html, -1, 0, "", 0, NULL);
        if (strpbrk(rest, "<>"))
            g_error("%s became %s", text->str, html);
    }
}

static void test_costly_markdown_stays_text(void)
{
    g_autofree char *address = g_strnfill(100000, 'a');
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[r]: http://%s\n\n", address);
    for (int i = 0; i < 1000; i++)
        g_string_append(text, "[r] ");
    g_autofree char *html = ls_note_html(text->str, NULL);
    g_assert_true(g_str_has_prefix(html, "<pre>"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/query/note/headings", test_headings);
    g_test_add_func("/query/note/rendering", test_rendering);
    g_test_add_func("/query/note/any-text-renders-inertly", test_any_text_renders_inertly);
    g_test_add_func("/query/note/costly-markdown-stays-text", test_costly_markdown_stays_text);
    return g_test_run();
}
