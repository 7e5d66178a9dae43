#include "tests/unit/extract/pages.h"

static void test_furniture_is_left_out(void)
{
    g_autoptr(LsArticle) article =
        read_page(MENU "<div class=cookie-banner><p>We use cookies to improve your "
                       "experience.</p><button>Accept</button></div>"
                       "<main><article><h1>Moss</h1>" PROSE "</article>"
                       "<aside><h2>Related posts</h2><ul><li><a href=/a>Ferns for shade</a><li><a "
                       "href=/b>Lichen at home</a></ul></aside>"
                       "<section id=comments><h2>2 comments</h2><div class=comment><p>Thanks, I tried the "
                       "yoghurt trick and it worked.</p></div></section></main>" FOOTER);
    assert_has(article->text, "Moss grows slowly");
    assert_has(article->text, "as if nothing had happened.");
    static const char *const furniture[] = { "About us", "cookies", "Ferns", "yoghurt", "Copyright" };
    for (size_t i = 0; i < G_N_ELEMENTS(furniture); i++)
        assert_lacks(article->text, furniture[i]);
    g_assert_false(article->truncated);
}

static void test_small_pages_keep_their_text(void)
{
    static const char *const cases[][2] = {
        { "", "" },
        { "moss", "moss" },
        { "<title>T</title><p>Lichen.</p>", "Lichen." },
        { "<p>One.</p><p>Two.</p><p>Three.</p>", "One.\nTwo.\nThree." },
        { "<h2>List</h2><ul><li>moss<li>fern</ul><p>That is all that grows here, as far as anyone has been "
          "able to tell.",
          "List\nmoss\nfern\nThat is all that grows here, as far as anyone has been able to tell." },
        { MENU "<article><p>Moss is green.</p></article>" FOOTER, "Moss is green." },
        { MENU "<p>苔は北側の壁でゆっくり育ちます。</p>" FOOTER, "苔は北側の壁でゆっくり育ちます。" },
        { "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_page(cases[i][0]);
        g_assert_cmpstr(article->text, ==, cases[i][1]);
    }
}

static void test_repeated_paragraphs_stay(void)
{
    g_autofree char *page =
        repeat(MENU "<article>", "<p>Moss grows slowly on north walls.</p>", 30, "</article>" FOOTER);
    g_autoptr(LsArticle) article = read_page(page);
    g_assert_cmpuint(article->word_count, ==, 30 * 6);
}

static void test_what_browsers_do_not_show(void)
{
    static const char *const unseen[] = {
        "<script>document.write('<p>unseen</p></div>')</script>",
        "<script><!-- document.write('<script></script>'); unseen --></script>",
        "<SCRIPT type=text/x-template><p>unseen</p></SCRIPT >",
        "<style>p::after { content: '<p>unseen' }</style>",
        "<!-- <p>unseen</p> --><!-->",
        "<svg><title>unseen</title><svg></svg><text>unseen</text></svg>",
        "<svg><text>unseen</text>",
        "<template><template></template><p>unseen</p></template>",
        "<select><option>unseen</select><textarea><p>unseen</textarea><iframe><p>unseen</iframe>",
        "<p title='a > unseen <script>'></p>",
        "<span hidden>unseen</span><span style='display: none'>unseen</span>",
        "<ruby><rt>unseen</ruby>",
        "</body></html>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(unseen); i++) {
        g_autoptr(LsArticle) article = read_within_article(unseen[i]);
        assert_lacks(article->text, "unseen");
        assert_has(article->text, "Whoever has the patience");
    }
}

static void test_layout_of_text(void)
{
    g_autoptr(LsArticle) article =
        read_within_article("<p>It is <b>un</b>usual\n   for a <i>plant</i>, to say the least,<br>to come "
                            "back to life like that.</p><pre>if (dry)\n    wait();</pre>"
                            "<table><tr><th>Kind<th>Height<tr><td>Cushion<td>3 cm</table>");
    assert_has(article->text, "\nIt is unusual for a plant, to say the least,\nto come back to life like "
                              "that.\nif (dry)\n    wait();\nKind\tHeight\nCushion\t3 cm\n");
}

static void test_headings_and_items_stay_with_their_text(void)
{
    g_autofree char *menu = repeat("<nav>", "<p><a href=/x>Elsewhere</a>", 40, "</nav>");
    g_autofree char *page = g_strconcat(
        menu,
        "<article>" PROSE "<h2><a href=#care>Care</a></h2>" PROSE
        "<ul><li>Keep it in the shade for most of the day.<li>Mist it on every dry evening.<li><a "
        "href=/rain>Rain</a><li>Sweep off the leaves that fall in autumn.</ul>" PROSE "</article>",
        NULL);
    g_autoptr(LsArticle) article = read_page(page);
    assert_has(article->text, "\nCare\n");
    assert_has(article->text, "\nRain\n");
    assert_lacks(article->text, "Elsewhere");
}

static void test_text_that_scripts_would_show(void)
{
    g_autoptr(LsArticle) article =
        read_page("<script type=application/ld+json>{\"@type\":\"Article\",\"articleBody\":\"Moss "
                  "grows.\\nFerns too.\"}</script><div id=app></div>");
    g_assert_cmpstr(article->text, ==, "Moss grows.\nFerns too.");

    g_autofree char *json =
        g_markup_escape_text("{\"topic_7\":\"{\\\"title\\\":\\\"Moss?\\\",\\\"post_stream\\\":{\\\"posts\\\":"
                             "[{\\\"cooked\\\":\\\"" PROSE "\\\"}]}}\"}",
                             -1);
    g_autofree char *page = g_strdup_printf("<div id=data-preloaded data-preloaded=\"%s\"></div>", json);
    g_autoptr(LsArticle) thread = read_page(page);
    g_assert_cmpstr(thread->title, ==, "Moss?");
    assert_has(thread->text, "Gardeners once scraped it away.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/content/furniture", test_furniture_is_left_out);
    g_test_add_func("/content/small-pages", test_small_pages_keep_their_text);
    g_test_add_func("/content/repeated-paragraphs", test_repeated_paragraphs_stay);
    g_test_add_func("/content/unseen", test_what_browsers_do_not_show);
    g_test_add_func("/content/layout", test_layout_of_text);
    g_test_add_func("/content/gaps", test_headings_and_items_stay_with_their_text);
    g_test_add_func("/content/scripted", test_text_that_scripts_would_show);
    return g_test_run();
}
