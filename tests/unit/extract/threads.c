#include "tests/unit/extract/pages.h"

#define ASKED "Does anyone know why the moss on my north wall turns brown at the start of every summer?"
#define ANSWERED "It only dries out and rests. Give it one good shower and it will be green again in minutes."
#define THANKED "That worked, thank you. I had been about to scrape the whole wall clean with a wire brush."

#define BOARD_POST(name, day, body)                                                                       \
    "<div class=post><dl class=profile><dt><a class=username href=/members/1>" name "</a></dt>"           \
    "<dd>Posts: 412</dd><dd><b>Joined:</b> Feb 4, 2015</dd></dl><div class=main><p class=meta>May " day   \
    ", 2024</p><div class=content>" body "<div class=signature>Sent from my greenhouse</div></div></div>" \
    "<a href=/reply>Reply</a></div>"

#define NESTED(name, body, replies)                                                                      \
    "<li><div class=entry><a href=/u/" name ">" name "</a> <time datetime=2024-05-03T10:00>today</time>" \
    "<div class=words><p>" body "</p></div></div><ul>" replies "</ul></li>"

#define ROWS(name, body) \
    "<tr><td><a href=/user/1>" name "</a> 3 May 2024</td></tr><tr><td class=said>" body "</td></tr>"

static LsArticle *read_thread(const char *posts)
{
    g_autofree char *html = g_strconcat(MENU "<main><h1>Brown moss</h1>", posts, "</main>" FOOTER, NULL);
    return read_page(html);
}

static void test_board(void)
{
    g_autoptr(LsArticle) article = read_thread(BOARD_POST("ann", "3", ASKED) BOARD_POST(
        "&lt;b&gt;bo", "4", ANSWERED) BOARD_POST("cy", "5", "Same.") BOARD_POST("ann", "6", THANKED));
    g_assert_cmpstr(article->text, ==,
                    "ann · 2024-05-03\n" ASKED "\n<b>bo · 2024-05-04\n" ANSWERED
                    "\ncy · 2024-05-05\nSame.\nann · 2024-05-06\n" THANKED);
    assert_has(article->html, "<h2>&lt;b&gt;bo · 2024-05-04</h2>");
}

static void test_quotation(void)
{
    g_autoptr(LsArticle) article = read_thread(BOARD_POST("ann", "3", ASKED) BOARD_POST(
        "bo", "4", "<blockquote><a class=username href=/members/1>ann</a>: " ASKED "</blockquote>" ANSWERED)
                                                   BOARD_POST("ann", "6", THANKED));
    assert_has(article->text, "bo · 2024-05-04\n" ANSWERED);
    assert_has(article->html, ASKED "</p>\n</blockquote>");
}

static void test_replies(void)
{
    g_autoptr(LsArticle) article =
        read_thread("<ul>" NESTED("ann", ASKED, "") NESTED("bo", ANSWERED, NESTED("ann", THANKED, ""))
                        NESTED("cy", "Mine does the same, on the roof of the shed.", "") "</ul>");
    assert_has(article->text, "\nbo · 2024-05-03\n" ANSWERED "\nann → bo · 2024-05-03\n" THANKED "\ncy · ");
}

static void test_header_in_the_row_above(void)
{
    g_autoptr(LsArticle) article =
        read_thread("<table>" ROWS("ann", ASKED) ROWS("bo", ANSWERED) ROWS("cy", THANKED) "</table>");
    assert_has(article->text, ASKED "\nbo · 2024-05-03\n" ANSWERED "\ncy · 2024-05-03\n");
}

static void test_signed_below(void)
{
#define ANSWER(name, body)                                                                     \
    "<div class=answer><div class=prose itemprop=text><p>" body "</p></div><div>edited <time " \
    "datetime=2025-01-01>later</time> <a href=/users/9>editor</a></div><div>answered <time "   \
    "datetime=2024-05-03>then</time><div itemprop=author><a href=/users/1>" name               \
    "</a> 1,655</div></div></div>"
    g_autoptr(LsArticle) article = read_thread(ANSWER("ann", ASKED) ANSWER("bo", ANSWERED));
    g_assert_cmpstr(article->text, ==, "ann · 2024-05-03\n" ASKED "\nbo · 2024-05-03\n" ANSWERED);
}

static void test_article_with_comments(void)
{
    g_autoptr(LsArticle) article = read_page(MENU "<article>" PROSE "</article><div id=comments>" BOARD_POST(
        "ann", "3", ASKED) BOARD_POST("bo", "4", ANSWERED) "</div>" FOOTER);
    g_assert_true(g_str_has_prefix(article->text, "Moss grows slowly"));
    assert_has(article->text, "as if nothing had happened.");
}

static void test_short_replies_to_a_long_post(void)
{
    g_autofree char *posts =
        repeat(BOARD_POST("ann", "3", PROSE PROSE), BOARD_POST("bo", "4", "Thanks."), 5, "");
    g_autoptr(LsArticle) article = read_thread(posts);
    g_assert_true(g_str_has_suffix(article->text, "Thanks.\nbo · 2024-05-04\nThanks."));
}

static void test_names_that_no_markup_points_to(void)
{
#define STYLED(name, body) \
    "<div><div class=bold>" name " · <span>03/04/2024 19:44</span></div><div class=mt>" body "</div></div>"
    g_autoptr(LsArticle) article = read_thread(STYLED("ann", ASKED) STYLED("bo", ANSWERED));
    g_assert_cmpstr(article->text, ==, "ann · 03/04/2024 19:44\n" ASKED "\nbo · 03/04/2024 19:44\n" ANSWERED);
#define STORY(title) \
    "<div><h2>" title "</h2><b>Garden</b><i>3 May 2024 10:00</i><div class=story>" PROSE "</div></div>"
    g_autoptr(LsArticle) stories = read_thread(STORY("Moss") STORY("Ferns"));
    assert_lacks(stories->text, "Garden ·");
}

static void test_authors_in_linked_headings(void)
{
#define HEADED(name, body)                                                                                \
    "<div><div class=poster><h4><a href='/?action=profile;u=1'>" name "</a></h4></div><i>May 3, 2024</i>" \
    "<div class=inner>" body "</div></div>"
    g_autoptr(LsArticle) article = read_thread(HEADED("ann", ASKED) HEADED("bo", ANSWERED));
    g_assert_cmpstr(article->text, ==, "ann · 2024-05-03\n" ASKED "\nbo · 2024-05-03\n" ANSWERED);
}

static void test_boxed_quotation_and_empty_reply(void)
{
    g_autoptr(LsArticle) article =
        read_thread(BOARD_POST("ann", "3", ASKED)
                        BOARD_POST("bo", "4", "<div class=bbcode_quote>" ASKED "</div>" ANSWERED)
                            BOARD_POST("ann", "6", THANKED) "<div class=post><a href=/users/login>log in</a>"
                                                            "<div class=content></div></div>");
    assert_has(article->text, "bo · 2024-05-04\n" ANSWERED);
    assert_has(article->html, ASKED "</p>\n</blockquote>");
    g_assert_true(g_str_has_suffix(article->text, THANKED));
}

static void test_replies_set_as_comments(void)
{
    g_autofree char *page =
        repeat("<script type=application/ld+json>{\"@type\":\"Article\"}</script>" MENU "<article>" PROSE
               "</article><div id=comments>",
               BOARD_POST("bo", "4", ANSWERED) BOARD_POST("ann", "5", THANKED), 4, "</div>");
    g_autoptr(LsArticle) forum =
        read_document((LsDocument){ .bytes = page, .url = "https://example.com/forum/moss" });
    assert_has(forum->text, "as if nothing had happened.\nbo · 2024-05-04\n" ANSWERED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/board", test_board);
    g_test_add_func("/threads/quotation", test_quotation);
    g_test_add_func("/threads/replies", test_replies);
    g_test_add_func("/threads/header-in-the-row-above", test_header_in_the_row_above);
    g_test_add_func("/threads/signed-below", test_signed_below);
    g_test_add_func("/threads/article-with-comments", test_article_with_comments);
    g_test_add_func("/threads/short-replies", test_short_replies_to_a_long_post);
    g_test_add_func("/threads/no-names-in-markup", test_names_that_no_markup_points_to);
    g_test_add_func("/threads/headings-of-authors", test_authors_in_linked_headings);
    g_test_add_func("/threads/boxed-quotation", test_boxed_quotation_and_empty_reply);
    g_test_add_func("/threads/replies-as-comments", test_replies_set_as_comments);
    return g_test_run();
}
