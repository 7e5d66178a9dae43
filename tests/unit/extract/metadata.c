#include "extract/meta/date.h"
#include "tests/unit/extract/pages.h"

static LsArticle *read_with_prose(const char *start)
{
    g_autofree char *page = g_strconcat(start, PROSE, NULL);
    return read_page(page);
}

static void test_title(void)
{
    static const char *const cases[][2] = {
        { "<title>Ten uses for moss | Garden Weekly</title>", "Ten uses for moss" },
        { "<title>Ten uses for moss - Garden Weekly</title><h1>Ten uses for moss</h1>", "Ten uses for moss" },
        { "<title>Garden Weekly » Ten uses for moss</title><meta property=og:site_name content='Garden "
          "Weekly'>",
          "Ten uses for moss" },
        { "<title>Moss | Example.com</title>", "Moss" },
        { "<title>Ten uses for moss – Garden Weekly</title><header><h1 class=site-title><a href=/>Garden "
          "Weekly</a></h1></header><h2>Ten uses for moss</h2>",
          "Ten uses for moss" },
        { "<title>Moss: a field guide</title>", "Moss: a field guide" },
        { "<title>Moss - a love story</title><h1>Moss - a love story</h1>", "Moss - a love story" },
        { "<title>Home</title><meta property=og:title content='Ten uses for moss'>", "Ten uses for moss" },
        { "<h1>Ten uses\n for moss<a href=#top>¶</a></h1>", "Ten uses for moss" },
        { "<title>Help - Moss on my roof | Example.com</title><meta property=og:title content='Moss on my "
          "roof'>"
          "<h1><span class=label>Help</span> Moss on my roof</h1>",
          "Moss on my roof" },
        { "<title>Ten uses for moss | Garden Weekly</title><h1>Ten uses for moss <small>4 March</small></h1>",
          "Ten uses for moss" },
        { "<title>Ten uses for moss</title><h1>Ten uses for <em>moss</em></h1>", "Ten uses for moss" },
        { "<title>Moss: a field guide</title><h1>Moss: <span>a field guide</span></h1>",
          "Moss: a field guide" },
        { "<title>The <b> element &amp; you</title>", "The <b> element & you" },
        { "<title>🌿</title>", "🌿" },
        { "<svg><title>Icon</title></svg>", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_with_prose(cases[i][0]);
        g_assert_cmpstr(article->title, ==, cases[i][1]);
    }
}

static void test_open_graph(void)
{
    g_autoptr(LsArticle) article =
        read_with_prose("<html lang=DE-at><link rel=canonical href=/moss><meta name=description "
                        "content=Plain><meta property=og:description content=' On\nmoss '>"
                        "<meta property=og:site_name content='Moss Weekly'><meta property=og:image "
                        "content=lead.jpg><meta property=article:author content=https://social.test/1>"
                        "<meta name=Author content='By Editorial Desk'><meta property=article:published_time "
                        "content=2025-03-04T23:00:00-08:00>");
    g_assert_cmpstr(article->language, ==, "de");
    g_assert_cmpstr(article->canonical_url, ==, "https://example.com/moss");
    g_assert_cmpstr(article->description, ==, "On moss");
    g_assert_cmpstr(article->site_name, ==, "Moss Weekly");
    g_assert_cmpstr(article->image_url, ==, "https://example.com/garden/lead.jpg");
    g_assert_cmpstr(article->author, ==, "Editorial Desk");
    g_assert_cmpstr(article->published, ==, "2025-03-04");
}

static void test_linked_data(void)
{
    g_autoptr(LsArticle) article = read_with_prose(
        "<script type=application/ld+json>{broken</script><script type='application/ld+json'>{\"@graph\":["
        "{\"@type\":\"WebSite\",\"name\":\"Moss "
        "Weekly\"},{\"@type\":\"Person\",\"@id\":\"#a\",\"name\":\"First Writer\"},"
        "{\"@type\":[\"NewsArticle\"],\"headline\":\"Moss "
        "&amp;\nferns\",\"author\":[{\"@id\":\"#a\"},\"Second Writer\"],"
        "\"datePublished\":\"2024-02-29\",\"image\":[{\"url\":\"/lead.jpg\"}]}]}</script>");
    g_assert_cmpstr(article->title, ==, "Moss & ferns");
    g_assert_cmpstr(article->author, ==, "First Writer, Second Writer");
    g_assert_cmpstr(article->published, ==, "2024-02-29");
    g_assert_cmpstr(article->site_name, ==, "Moss Weekly");
    g_assert_cmpstr(article->image_url, ==, "https://example.com/lead.jpg");
}

static void test_byline(void)
{
    g_autoptr(LsArticle) article =
        read_with_prose("<h1>Moss</h1><div class=byline>By <a rel=author href=/me>Staff Writer</a> in "
                        "Gardens, March 4, 2025</div>");
    g_assert_cmpstr(article->author, ==, "Staff Writer");
    g_assert_cmpstr(article->published, ==, "2025-03-04");
}

static void test_dates(void)
{
    static const char *const cases[][2] = {
        { "/2025/3/4/moss", "2025-03-04" },
        { "am 4.3.2025 um 12:00", "2025-03-04" },
        { "4. März 2025", "2025-03-04" },
        { "Tue, 4th Mar 2025", "2025-03-04" },
        { "4 de marzo de 2025", "2025-03-04" },
        { "2025年3月4日", "2025-03-04" },
        { "3/14/2025", "2025-03-14" },
        { "3/4/2025", NULL },
        { "2025-02-30", NULL },
        { "0001-01-01", NULL },
        { "version 1.2.3", NULL },
        { "Sept. 4, 2025", "2025-09-04" },
        { "/2025/market-5-things", NULL },
        { "/2025/outlook-10-trends", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *date = ls_date_find(cases[i][0]);
        g_assert_cmpstr(date, ==, cases[i][1]);
    }
}

static void test_refresh(void)
{
    static const char *const cases[][2] = {
        { "<meta http-equiv=refresh content='0;url=/real'>", "https://example.com/real" },
        { "<meta http-equiv=Refresh content=\"2; URL = 'https://b.test/?x'\"><p>Moved <a href=x>here</a>.",
          "https://b.test/?x" },
        { "<noscript><meta http-equiv=refresh content='0;url=https://b.test/'></noscript>",
          "https://b.test/" },
        { "<noscript><meta http-equiv=refresh content='0;url=/?nojs=1'></noscript><p>Moss grows slowly.",
          "" },
        { "<meta http-equiv=refresh content='0;url=/other'>" PROSE PROSE, "" },
        { "<meta http-equiv=refresh content='600;url=/timeout'>", "" },
        { "<meta http-equiv=refresh content=5>", "" },
        { "<meta http-equiv=refresh content='0;url=" PAGE_URL "'>", "" },
        { "<meta http-equiv=refresh content='0;url=javascript:evil()'>", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_page(cases[i][0]);
        g_assert_cmpstr(article->refresh_url, ==, cases[i][1]);
    }
}

static void test_keywords_and_icon(void)
{
    g_autoptr(LsArticle) tagged = read_page(
        "<meta name=keywords content=site><meta property=article:tag content=moss><meta property=article:tag "
        "content=walls><meta property=article:section content=Garden><link rel=mask-icon href=/m.svg>"
        "<link rel='shortcut icon' href=/i.ico><link rel=apple-touch-icon href=/t.png>" PROSE);
    g_assert_cmpstr(tagged->keywords, ==, "moss, walls");
    g_assert_cmpstr(tagged->section, ==, "Garden");
    g_assert_cmpstr(tagged->icon_url, ==, "https://example.com/t.png");
    g_assert_cmpstr(tagged->canonical_url, ==, "");
    g_autoptr(LsArticle) linked =
        read_page("<script type=application/ld+json>{\"@type\":\"Article\",\"keywords\":[\"moss\",\"rain\"],"
                  "\"articleSection\":\"Garden\"}</script>" PROSE);
    g_assert_cmpstr(linked->keywords, ==, "moss, rain");
    g_assert_cmpstr(linked->section, ==, "Garden");
}

static void test_description_escaped_twice(void)
{
    g_autoptr(LsArticle) article = read_page("<meta name=description content='Moss &amp;amp; ferns'>" PROSE);
    g_assert_cmpstr(article->description, ==, "Moss & ferns");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/metadata/title", test_title);
    g_test_add_func("/metadata/open-graph", test_open_graph);
    g_test_add_func("/metadata/linked-data", test_linked_data);
    g_test_add_func("/metadata/byline", test_byline);
    g_test_add_func("/metadata/dates", test_dates);
    g_test_add_func("/metadata/refresh", test_refresh);
    g_test_add_func("/metadata/keywords-and-icon", test_keywords_and_icon);
    g_test_add_func("/metadata/escaped-twice", test_description_escaped_twice);
    return g_test_run();
}
