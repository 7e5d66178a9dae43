#include "tests/unit/extract/pages.h"

/* All of it is kept, so these cases do not depend on the model. */
static LsArticle *read_whole(const char *markup)
{
    g_autofree char *text = g_strconcat("<title>Title</title>", markup, NULL);
    return read_document((LsDocument){ .bytes = text, .url = PAGE_URL, .media_type = LS_MEDIA_TYPE_ARTICLE });
}

static void test_markup_is_rebuilt(void)
{
    static const char *const cases[][2] = {
        { "<h2 id=x onclick=evil()>A <b>b</b></h2>text", "<h2>A <strong>b</strong></h2>\n<p>text</p>\n" },
        { "<ol start=3><li>a<li><p>b<p>c</ol>",
          "<ol start=\"3\"><li>a</li>\n<li><p>b</p>\n<p>c</p>\n</li>\n</ol>\n" },
        { "<blockquote>a<br>b</blockquote>", "<blockquote><p>a<br>b</p>\n</blockquote>\n" },
        { "<pre><code><span>a</span> &lt; b\n  c</code></pre>", "<pre><code>a &lt; b\n  c</code></pre>\n" },
        { "<pre><div>a</div><div>b</div></pre>", "<pre>a\nb</pre>\n" },
        { "<table><tr><td><td colspan=2x>a</table>",
          "<table><tr><td></td>\n<td colspan=\"2\">a</td>\n</tr>\n</table>\n" },
        { "<table><tr><td>layout</table>", "<p>layout</p>\n" },
        { "<a href=../fern>a</a>", "<p><a href=\"https://example.com/fern\">a</a></p>\n" },
        { "<base href=//cdn.test/x/><a href=y>a</a>", "<p><a href=\"https://cdn.test/x/y\">a</a></p>\n" },
        { "<a href=/x><div>a</div><div>b</div></a>", "<p><a href=\"https://example.com/x\">a</a></p>\n<p><a "
                                                     "href=\"https://example.com/x\">b</a></p>\n" },
        { "<a href='https://me:secret@a.test/\"><b>'>a</a>",
          "<p><a href=\"https://a.test/%22%3E%3Cb%3E\">a</a></p>\n" },
        { "<a href='javascript:evil()'>a</a> <a href=' jav&#9;ascript://a.test/'>b</a> <a "
          "href=data:text/html,x>c</a>",
          "<p>a b c</p>\n" },
        { "a<img src='data:image/gif;base64,AA' data-src=m.jpg alt='\"x' onerror=evil()>",
          "<p>a<img src=\"https://example.com/garden/m.jpg\" alt=\"&quot;x\"></p>\n" },
        { "a<img srcset='/s.jpg 1x, /l.jpg 2x'><img src=/pixel.gif width=1><img src=file:///etc/passwd>",
          "<p>a<img src=\"https://example.com/s.jpg\" alt=\"\"></p>\n" },
        { "<form action=/x><input autofocus onfocus=evil()>'a'</form><object data=x></object>",
          "<p>&#39;a&#39;</p>\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_whole(cases[i][0]);
        g_assert_cmpstr(article->html, ==, cases[i][1]);
        g_autoptr(LsArticle) again = read_whole(article->html);
        g_assert_cmpstr(again->html, ==, article->html);
    }
}

static void test_images_of_the_content_only(void)
{
    g_autoptr(LsArticle) article =
        read_page("<header><a href=/><img src=/brand.png></a></header>" MENU "<article>" PROSE
                  "<figure><img src=/wall.jpg><noscript><img src=/wall.jpg></noscript><figcaption>Photo: "
                  "Getty</figcaption></figure>" PROSE "</article><aside><img src=/offer.png></aside>" FOOTER);
    const char *image = strstr(article->html, "<img");
    g_assert_true(image && g_str_has_prefix(image, "<img src=\"https://example.com/wall.jpg\""));
    assert_lacks(image + 1, "<img");
}

static char *random_soup(GRand *random)
{
    static const char *const parts[] = {
        "<p>",
        "</p>",
        "<div>",
        "</div>",
        "<a href=",
        "</a>",
        "<img src=",
        "<script>",
        "</script>",
        "<svg>",
        "<math>",
        "<style>",
        "<table>",
        "<tr>",
        "<td>",
        "</table>",
        "<pre>",
        "</pre>",
        "<h1>",
        "<li>",
        "<b>",
        "</b>",
        "<br>",
        "<title>",
        "</title>",
        "<noscript>",
        "<meta name=author content=",
        "<head>",
        "<frameset>",
        "<!--",
        "-->",
        "<",
        ">",
        "/>",
        "\"",
        "'",
        "&",
        "&lt;",
        "&#0;",
        "&#x",
        " ",
        "\n",
        " | ",
        "\xFF",
        "\xE6\x97",
        "日本",
        "\x01",
        "javascript:evil()",
        "//a.test/x",
        " onload=evil()",
        "Moss grows slowly. ",
    };
    GString *soup = g_string_new("<div>a");
    for (int left = g_rand_int_range(random, 1, 80); left > 0; left--)
        g_string_append(soup, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
    return g_string_free(soup, false);
}

/* Nothing but allowed tags and escaped text, so that no cut can expose anything else. */
static void test_any_input_gives_an_inert_copy(void)
{
    g_autoptr(GRegex) allowed = g_regex_new("^(?:[^<>\"'&]++|&(?:lt|gt|amp|quot|#39);|</"
                                            "?(?:p|br|h[1-6]|[uod]l|li|d[td]|table|caption|t[rhd]|blockquote|"
                                            "pre|figure|figcaption|a|img|strong|em|code|del|su[bp])"
                                            "(?: (?:href|src)=\"https?://[^<>\"' ]*\"| alt=\"[^<>\"']*\"| "
                                            "(?:start|colspan|rowspan)=\"[0-9]+\")*>)*+$",
                                            0, 0, NULL);
    static const char *const types[] = { "text/html", LS_MEDIA_TYPE_ARTICLE, "text/markdown", "text/plain" };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 3000; round++) {
        g_autofree char *soup = random_soup(random);
        g_autoptr(LsArticle) article = read_document(
            (LsDocument){ .bytes = soup, .url = PAGE_URL, .media_type = types[round % G_N_ELEMENTS(types)] });
        const char *const strings[] = { article->title, article->author, article->text, article->html };
        for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
            g_assert_true(g_utf8_validate(strings[i], -1, NULL));
        g_assert_cmpstr(g_regex_match(allowed, article->html, 0, NULL) ? NULL : article->html, ==, NULL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/copy/rebuilt", test_markup_is_rebuilt);
    g_test_add_func("/copy/images", test_images_of_the_content_only);
    g_test_add_func("/copy/inert", test_any_input_gives_an_inert_copy);
    return g_test_run();
}
