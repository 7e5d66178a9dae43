#include "tests/unit/extract/pages.h"

#define OLD_REDDIT_ENTRY(name, body)                                                                       \
    "<div class=entry><p class=tagline><a class=author href=/user/x>" name "</a> 3 points <time "          \
    "datetime=2024-05-03T10:00>an hour ago</time></p><form><div class=usertext-body><p>" body "</p></div>" \
    "</form><a href=/p>permalink</a></div>"

#define NEWS_COMMENT(name, width, body)                                                                      \
    "<tr class='athing comtr'><td><table><tr><td class=ind><img src=s.gif width=" width "></td><td><span "   \
    "class=comhead><a class=hnuser href='user?id=x'>" name "</a> <span class=age "                           \
    "title='2024-05-04T10:00:00 1714816800'><a href=item>2 hours ago</a></span></span><div class=comment>"   \
    "<div class='commtext c00'>" body "</div><div class=reply><a href=reply>reply</a></div></div></td></tr>" \
    "</table></td></tr>"

#define SHELL(title, data) \
    "<title>" title "</title><div id=app>Loading...</div><script type=application/json>" data "</script>"

/* clang-format off */
static const struct {
    const char *name, *page, *author, *text;
} cases[] = {
    { "old-reddit",
      "<div class=side><div class=usertext-body>" PROSE "</div></div><div class=content>"
      "<div class='thing link'>" OLD_REDDIT_ENTRY("ann", "Which moss?") "</div><div class=commentarea>"
      "<div class='thing comment'>" OLD_REDDIT_ENTRY("bo", "Any.") "<div class=child>"
      "<div class='thing comment'>" OLD_REDDIT_ENTRY("cy", "Not so.") "</div></div></div></div></div>",
      "ann", "ann · 2024-05-03\nWhich moss?\nbo · 2024-05-03\nAny.\ncy → bo · 2024-05-03\nNot so." },
    { "reddit",
      "<shreddit-post id=t3_a><div><faceplate-timeago ts=2024-05-03T10:00></faceplate-timeago>"
      "<a class=author-name href=/user/ann/>ann</a></div><h1>Moss</h1>"
      "<div id=t3_a-post-rtjson-content class=md><p>Which moss?</p></div></shreddit-post>"
      "<shreddit-comment><div><a href=/user/bo/>bo</a></div>"
      "<div id=t1_b-comment-rtjson-content class=md><p>Any.</p></div></shreddit-comment>"
      "<aside><div class=md>" PROSE "</div></aside>",
      "ann", "ann · 2024-05-03\nWhich moss?\nbo\nAny." },
    { "hacker-news",
      "<table class=fatitem><tr><td><span class=titleline><a href=https://example.org/>On moss</a>"
      "<span class='sitebit comhead'>(example.org)</span></span></td></tr><tr><td class=subtext>9 points by "
      "<a class=hnuser href='user?id=ann'>ann</a> <span class=age title=2024-05-03T10:00:00>a day ago</span>"
      "</td></tr></table><table class=comment-tree>" NEWS_COMMENT("bo", "0", "Good.<p>Very.")
      NEWS_COMMENT("cy", "40", "No.") NEWS_COMMENT("di", "0", "Damp.") "</table>",
      "ann", "ann · 2024-05-03\nOn moss\nbo · 2024-05-04\nGood.\nVery.\ncy → bo · 2024-05-04\nNo.\n"
      "di · 2024-05-04\nDamp." },
    { "github",
      "<div>" PROSE "</div><article class='markdown-body entry-content container-lg'><p>Counts moss.</p>"
      "<ul><li><a href=/docs>Manual</a></li></ul></article>",
      "", "Counts moss.\nManual" },
    { "arxiv",
      "<div id=abs><blockquote class='abstract mathjax'><span class=descriptor>Abstract:</span>We count moss."
      "</blockquote></div><div>" PROSE "</div>",
      "", "We count moss." },
    { "substack",
      "<div class=available-content><div class='body markup'><p>Moss.</p><div class=subscription-widget-wrap>"
      "<p>Thanks for reading!</p></div><p>More moss.</p></div></div>",
      "", "Moss.\nMore moss." },
    { "medium",
      "<article><section><h1 class=pw-post-title>Moss</h1><div class='speechify-ignore ab'>6 min read</div>"
      "<p class='pw-post-body-paragraph cd'>Follow me.</p><pre>grow()</pre></section></article>" PROSE,
      "", "Follow me.\ngrow()" },
    { "wikipedia",
      "<link rel=canonical href=https://en.wikipedia.org/wiki/Moss><div id=mw-content-text>"
      "<div class=mw-parser-output><div class=hatnote>For the town, see Moss, Norway.</div><p>A plant.</p>"
      "<h2>Uses<span class=mw-editsection>[edit]</span></h2><p>Few.</p><div class=navbox>Plants</div></div></div>",
      "", "A plant.\nUses\nFew." },
    { "youtube",
      "<meta property=og:type content=video.other>" FOOTER "<script>if (window.ytInitialPlayerResponse) go();"
      "var ytInitialPlayerResponse = {\"videoDetails\":{\"author\":\"Wall Channel\",\"lengthSeconds\":\"3723\","
      "\"shortDescription\":\"Moss \\u003cb>up close.\\nPart two.\"}};var ytInitialData = ["
      "{\"chapterRenderer\":{\"title\":{\"simpleText\":\"Start\"},\"timeRangeStartMillis\":0}},"
      "{\"chapterRenderer\":{\"title\":{\"simpleText\":\"Rain\"},\"timeRangeStartMillis\":65000}}];</script>",
      "Wall Channel", "Duration: 1:02:03\nMoss <b>up close.\nPart two.\nChapters\n0:00 Start\n1:05 Rain" },
    { "youtube-without-author",
      "<meta property=og:type content=video.other><span itemprop=author><link itemprop=name content='A &amp; B'>"
      "</span><script>ytInitialPlayerResponse={\"videoDetails\":{\"shortDescription\":\"Moss.\"}}</script>",
      "A & B", "Moss." },
    { "video-object",
      FOOTER "<script type=application/ld+json>{\"@type\":\"VideoObject\",\"description\":\"Moss.\","
      "\"duration\":\"PT2M5S\",\"author\":{\"name\":\"Wall Channel\"},"
      "\"hasPart\":[{\"@type\":\"Clip\",\"name\":\"Rain\",\"startOffset\":30}]}</script>",
      "Wall Channel", "Duration: 2:05\nMoss.\nChapters\n0:30 Rain" },
};

/* Each of these gives all of PROSE. */
static const char *const articles[] = {
    SHELL("Moss", "{\"more\":[{\"title\":\"Ferns\",\"body\":\"" PROSE "<p>Ferns.</p>\"}],"
                  "\"post\":{\"title\":\"Moss\",\"body\":\"" PROSE "\"}}"),
    SHELL("Garden", "window.state = {\"post\":{\"title\":\"Moss\",\"content\":{\"rendered\":\"" PROSE "\"}}};"),
    /* The rule of a platform that finds nothing */
    "<div class=available-content></div><article>" PROSE "</article>",
    /* A video that only illustrates */
    "<script type=application/ld+json>[{\"@type\":\"Article\"},{\"@type\":\"VideoObject\","
    "\"description\":\"Ferns.\"}]</script><article>" PROSE "</article>",
};
/* clang-format on */

static void test_case(const void *index)
{
    g_autoptr(LsArticle) article = read_page(cases[GPOINTER_TO_SIZE(index)].page);
    g_assert_cmpstr(article->text, ==, cases[GPOINTER_TO_SIZE(index)].text);
    g_assert_cmpstr(article->author, ==, cases[GPOINTER_TO_SIZE(index)].author);
    g_assert_cmpint(article->kind, ==, LS_PAGE_ARTICLE);
}

static void test_articles(void)
{
    g_autoptr(LsArticle) plain = read_page(PROSE);
    for (size_t i = 0; i < G_N_ELEMENTS(articles); i++) {
        g_autoptr(LsArticle) article = read_page(articles[i]);
        g_assert_cmpstr(article->text, ==, plain->text);
        g_assert_cmpint(article->kind, ==, LS_PAGE_ARTICLE);
    }
}

static void test_rich_text(void)
{
    g_autofree char *page = repeat("<title>Moss</title><script>{\"title\":\"Moss\",\"body\":[",
                                   "{\"children\":[{\"text\":\"Moss is \"},{\"text\":\"<slow> to grow.\"}]},",
                                   20, "{}]}</script>");
    g_autoptr(LsArticle) article = read_page(page);
    assert_has(article->text, "Moss is <slow> to grow.\nMoss is");
}

static void test_other_articles_are_not_taken(void)
{
    g_autoptr(LsArticle) article =
        read_page(SHELL("Garden", "[{\"title\":\"Ferns\",\"body\":\"" PROSE
                                  "\"},{\"title\":\"Ivy\",\"body\":\"" PROSE "\"}]"));
    g_assert_cmpint(article->kind, ==, LS_PAGE_EMPTY);
}

/* The sanitizers do the rest of the checking. */
static void test_cut_anywhere(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (size_t length = 1; length < strlen(cases[i].page); length += 7) {
            g_autoptr(LsArticle) article =
                read_document((LsDocument){ .bytes = cases[i].page, .length = length });
            g_assert_true(g_utf8_validate(article->text, -1, NULL));
            assert_lacks(article->html, "<b>");
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/platforms/", cases[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), test_case);
    }
    g_test_add_func("/platforms/articles", test_articles);
    g_test_add_func("/platforms/rich-text", test_rich_text);
    g_test_add_func("/platforms/other-articles-are-not-taken", test_other_articles_are_not_taken);
    g_test_add_func("/platforms/cut-anywhere", test_cut_anywhere);
    return g_test_run();
}
