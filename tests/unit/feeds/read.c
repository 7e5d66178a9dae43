#include "common/clock.h"
#include "common/json.h"
#include "reader/feed/client.h"
#include "reader/feed/parse.h"

#include <string.h>

#define FEED_URL "https://me:secret@a.example/blog/feed?token=secret"
#define RSS(items) \
    "<rss version='2.0'><channel><title>T</title><link>https://a.example/</link>" items "</channel></rss>"
#define ITEM(inner) RSS("<item><link>https://a.example/1</link>" inner "</item>")
#define ATOM(entries) "<feed xmlns='http://www.w3.org/2005/Atom'><title>T</title>" entries "</feed>"
#define ENTRY(inner) ATOM("<entry><link href='https://a.example/1'/>" inner "</entry>")
#define JSON(items) "{\"version\": \"https://jsonfeed.org/version/1.1\", \"items\": [" items "]}"

static LsSyndication *read_document(LsDocument document, GError **error)
{
    g_autoptr(GBytes) answer = ls_syndication_parse(&document);
    return ls_syndication_unpack(answer, error);
}

static LsSyndication *read_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    LsSyndication *feed = read_document((LsDocument){ text, strlen(text), FEED_URL }, &error);
    g_assert_no_error(error);
    return feed;
}

static const LsSyndicatedItem *item_at(const LsSyndication *feed, guint index)
{
    g_assert_cmpuint(index, <, feed->items->len);
    return &g_array_index(feed->items, LsSyndicatedItem, index);
}

/* Each case is a feed, and one field of all its items, parted by "|". */
static void check(const char *const (*cases)[2], size_t count, size_t field)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(LsSyndication) feed = read_text(cases[i][0]);
        g_autoptr(GString) found = g_string_new(NULL);
        for (guint j = 0; j < feed->items->len; j++)
            g_string_append_printf(found, "%s%s", j ? "|" : "",
                                   G_STRUCT_MEMBER(char *, item_at(feed, j), field));
        g_assert_cmpstr(found->str, ==, cases[i][1]);
        g_assert_cmpuint(feed->candidates->len, ==, 0);
    }
}

#define CHECK(cases, field) check(cases, G_N_ELEMENTS(cases), offsetof(LsSyndicatedItem, field))

static void test_addresses(void)
{
    static const char *const cases[][2] = {
        { RSS("<item><link>\n https://a.example/?a=1&copy=2&amp;b&reg \n</link></item>"),
          "https://a.example/?a=1&copy=2&b&reg" },
        { RSS("<item><link><![CDATA[https://a.example/?a&amp;b]]></link></item>"), "https://a.example/?a&b" },
        { RSS("<item><link>1</link></item><item><link>/2</link></item><item><link>//b.example/3</link></item>"
              "<item><link>#4</link></item><item><link>www.b.example/5 6</link></item>"),
          "https://a.example/blog/1|https://a.example/2|https://b.example/3|https://a.example/blog/feed#4|"
          "https://www.b.example/5%206" },
        { "<rss><channel><link>https://b.example/</link><item><link>/1</link></item></channel></rss>",
          "https://b.example/1" },
        { "<feed xml:base='/x/'><entry xml:base='y/'><link href='1'/></entry></feed>",
          "https://a.example/x/y/1" },
        { RSS("<item><guid>https://a.example/1</guid></item><item><guid>17</guid></item>"
              "<item><guid isPermaLink='false'>https://a.example/?p=3</guid></item>"),
          "https://a.example/1" },
        { RSS("<item><link>javascript:alert(1)</link></item><item><link>file:///etc/passwd</link></item>"),
          "" },
        { RSS("<item><enclosure url='/1.mp3'/></item><item><link>https://a.example</link><enclosure "
              "url='/2.mp3'/></item>"
              "<item><link>/3</link><enclosure url='/3.mp3'/></item>"),
          "https://a.example/1.mp3|https://a.example/2.mp3|https://a.example/3" },
        { RSS("<item><atom:link rel='self' href='/self'/><link/><link>/1</link></item>"),
          "https://a.example/1" },
        { ATOM("<entry><source><link href='/source'/></source><link rel='replies' href='/r'/>"
               "<link type='application/pdf' href='/1.pdf'/><link type='text/html' href='/1'/></entry>"),
          "https://a.example/1" },
        { "<a:feed "
          "xmlns:a='http://www.w3.org/2005/Atom'><a:entry><a:id>https://a.example/1</a:id></a:entry></"
          "a:feed>",
          "https://a.example/1" },
        { "<rdf:RDF><channel/><item rdf:about='https://a.example/1'/></rdf:RDF>", "https://a.example/1" },
        { JSON("{\"url\": \"/1\"}, {\"external_url\": \"https://b.example/\"}, 7, {\"id\": "
               "\"https://a.example/3\"}"),
          "https://a.example/1|https://b.example/|https://a.example/3" },
    };
    CHECK(cases, url);
}

static void test_titles(void)
{
    static const char *const cases[][2] = {
        { ITEM("<title>Q&A: R&D &amp; more&nbsp;&mdash; &unknown; &#146;</title>"),
          "Q&A: R&D & more — &unknown; ’" },
        { ITEM("<title>AT&amp;amp;T&amp;#8217;s</title>"), "AT&T’s" },
        { ITEM("<title>Vec&lt;T&gt; and &lt;div&gt;</title>"), "Vec<T> and <div>" },
        { ITEM("<title>1 < 2, a<b and Vec<T></title>"), "1 < 2, a<b and Vec<T>" },
        { ITEM("<title><![CDATA[On <i>Dune</i>]]> <!-- no --> again</title>"), "On Dune again" },
        { ITEM("<media:title>No</media:title><TITLE>\n a\x1b\x08\n b </TITLE>"), "a b" },
        { ITEM("<description>&lt;p&gt;One&lt;/p&gt;&lt;p&gt;two</description>"), "One two" },
        { ITEM(""), "" },
        { ENTRY("<title type='text'>&lt;b&gt;&amp;amp;&lt;/b&gt;</title>"), "<b>&amp;</b>" },
        { ENTRY("<title type='xhtml'><div>&lt;b&gt; is <b>bold</b></div></title>"), "<b> is bold" },
        { JSON("{\"url\": \"/1\", \"title\": \"A &#8211; B\\u0000\"}"), "A – B\uFFFD" },
    };
    CHECK(cases, title);
}

static void test_other_fields(void)
{
    static const char *const summaries[][2] = {
        { ITEM("<description><![CDATA[<style>p{}</style>a<br>b<script>c</script>]]></description>"), "a b" },
        { ITEM("<description><img src='x'></description><content:encoded>Text</content:encoded>"), "Text" },
        { ENTRY("<media:group><media:description>A video</media:description></media:group>"), "A video" },
        { JSON("{\"url\": \"/1\", \"content_html\": \"<p>Text</p>\"}"), "Text" },
    };
    static const char *const authors[][2] = {
        { ITEM("<author>desk@a.example (The desk)</author>"), "The desk" },
        { ATOM("<author><name>Desk</name></author><entry><link href='/1'/></entry>"), "Desk" },
        { JSON("{\"url\": \"/1\", \"authors\": [{\"name\": \"Desk\"}]}"), "Desk" },
    };
    static const char *const ids[][2] = {
        { ITEM(""), "" },
        { ITEM("<guid isPermaLink='false'> 17 </guid>"), "17" },
        { JSON("{\"url\": \"/1\", \"id\": 17}"), "17" },
    };
    CHECK(summaries, summary);
    CHECK(authors, author);
    CHECK(ids, id);
}

static void test_broken_markup(void)
{
    static const char *const cases[][2] = {
        { "\n\n<br /><b>Warning</b>: in <b>feed.php</b><?xml version='1.0'?>" ITEM(
              "<title>A</title>") "junk<",
          "A" },
        { ITEM("<description><p>one<br>two</div><title>No</title></description><title>A</title>"), "A" },
        { ITEM("<enclosure url=/1.mp3 length><title>A</title>"), "A" },
        { ITEM("<description><![CDATA[</item><item>]]></description><!-- </item> --><title>A</title>"), "A" },
        { "<rss><channel><item><title>A</title><link>/1</link></item><item><title>B</title><link>/cu", "A" },
        { "<!DOCTYPE rss [<!ENTITY x SYSTEM 'file:///etc/passwd'><!ENTITY y 'y'>]>" ITEM(
              "<title>&x;&y;</title>"),
          "&x;&y;" },
    };
    CHECK(cases, title);
}

static void test_encodings(void)
{
    static const char *const cases[][3] = {
        { "<?xml version='1.0' encoding='ISO-8859-1'?>" ITEM("<title>\xe9\x92</title>"), "utf-8", "é’" },
        { "<?xml version='1.0' encoding='utf-8'?>" ITEM("<title>é</title>"), "iso-8859-1", "é" },
        { "<?xml version='1.0' encoding='utf-16'?>" ITEM("<title>é</title>"), NULL, "é" },
        { "<?xml version='1.0' encoding='none'?>" ITEM("<title>é</title>"), NULL, "é" },
        { "\xef\xbb\xbf<?xml version='1.0' encoding='latin1'?>" ITEM("<title>é</title>"), NULL, "é" },
        { "<?xml version='1.0'?>" ITEM("<title>\xc4\xe0</title>"), "windows-1251", "Да" },
        { ITEM("<title>caf\xe9 au lait</title>"), NULL, "caf\uFFFD au lait" },
        { JSON("{\"url\": \"/1\", \"title\": \"é\"}"), "iso-8859-1", "é" },
        { JSON("{\"url\": \"/1\", \"title\": \"é\", \"summary\": \"<?xml encoding='latin1'?>\"}"), NULL,
          "é" },
        { ITEM("<title>é</title><description><![CDATA[<?xml encoding='latin1'?>]]></description>"), NULL,
          "é" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsSyndication) feed = read_document(
            (LsDocument){ cases[i][0], strlen(cases[i][0]), FEED_URL, NULL, cases[i][1] }, NULL);
        g_assert_cmpstr(item_at(feed, 0)->title, ==, cases[i][2]);
    }
    size_t length;
    g_autofree char *wide = g_convert(ITEM("<title>é</title>"), -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_autoptr(LsSyndication) feed = read_document((LsDocument){ wide, length }, NULL);
    g_assert_cmpstr(item_at(feed, 0)->title, ==, "é");
}

static void test_dates(void)
{
    static const char *const cases[][2] = {
        { "Tue, 03 Mar 2026 09:30:00 +0100", "2026-03-03T08:30:00" },
        { "Fri, 3 March 26 09:30 GMT", "2026-03-03T09:30:00" },
        { "Tues, 03 Mar 2026 09:30:00 CST", "2026-03-03T15:30:00" },
        { "03 Mar 2026 09:30:00 UT", "2026-03-03T09:30:00" },
        { "Tue Mar 03 2026 09:30:00 GMT-0800 (Pacific Standard Time)", "2026-03-03T17:30:00" },
        { "2026-03-03 09:30:00 +0000 UTC", "2026-03-03T09:30:00" },
        { "2026-03-03T09:30+01:00", "2026-03-03T08:30:00" },
        { "1772530200", "2026-03-03T09:30:00" },
        { "Di, 03 März 2026 09:30:00 MEZ", "2026-03-03T00:00:00" },
        { "Thu, 01 Jan 1970 00:00:00 +0000", NULL },
        { "Mon, 01 Jan 0001 00:00:00 +0000", NULL },
        { "03/04/2026", NULL },
        { "Invalid Date", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(ITEM("<pubDate>%s</pubDate>"), cases[i][0]);
        g_autoptr(LsSyndication) feed = read_text(text);
        gint64 time = item_at(feed, 0)->published;
        g_autofree char *shown = time == LS_TIME_NONE ? NULL : g_strndup(ls_time_format(time).text, 19);
        g_assert_cmpstr(shown, ==, cases[i][1]);
    }
}

static void test_pages(void)
{
    static const char *const cases[][2] = {
        { "<html><link rel=alternate type=application/rss+xml href=/comments/feed/>"
          "<link rel=alternate type=application/json href=/wp-json/wp/v2/pages/2>"
          "<link rel=alternate type=text/xml+oembed href=/oembed><link rel=alternate hreflang=de href=/de>"
          "<LINK REL=Alternate TYPE='application/atom+xml' HREF='?a=1&amp;b'><a href='?a=1&b'>",
          "https://a.example/blog/?a=1&b https://a.example/comments/feed/" },
        { "<base href=//b.example/x/><link rel=alternate type=application/feed+json href=f>",
          "https://b.example/x/f" },
        { "<body><svg><rdf:RDF/></svg><pre><rss></rss></pre><a href=https://b.example/rss.xml></a>"
          "<a href=/sitemap_index.xml><a href=feed://feeds.a.example/all.rss>",
          "http://feeds.a.example/all.rss https://a.example/blog/feed *" },
        { "<p><!-- <link rel=alternate type=application/rss+xml href=/old> -->",
          "https://a.example/blog/feed https://a.example/blog/feed.xml https://a.example/blog/index.xml "
          "https://a.example/blog/rss.xml https://a.example/blog/atom.xml https://a.example/feed "
          "https://a.example/feed.xml https://a.example/index.xml https://a.example/rss.xml "
          "https://a.example/atom.xml" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsSyndication) page =
            read_document((LsDocument){ cases[i][0], strlen(cases[i][0]), "https://a.example/blog/" }, NULL);
        g_ptr_array_add(page->candidates, NULL);
        g_autofree char *found = g_strjoinv(" ", (char **)page->candidates->pdata);
        if (!g_pattern_match_simple(cases[i][1], found))
            g_assert_cmpstr(found, ==, cases[i][1]);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        { "", "the answer was empty" },
        { "Too many requests", "this is neither a feed nor a web page" },
        { "{\"error\": 1}", "this is neither a feed nor a web page" },
        { "<urlset/>", "this is neither a feed nor a web page" },
        { JSON("{\"content_html\": \"<p>\"},"), "the feed is not valid JSON" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_document((LsDocument){ cases[i][0], strlen(cases[i][0]), FEED_URL }, &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_limits(void)
{
    g_autoptr(GString) oldest_first = g_string_new("<rss><channel>");
    for (int i = 0; i < 2500; i++)
        g_string_append_printf(oldest_first, "<item><link>/%d</link><pubDate>%d</pubDate></item>", i,
                               1772530200 + i);
    g_autoptr(LsSyndication) many = read_text(oldest_first->str);
    g_assert_cmpuint(many->items->len, ==, LS_SYNDICATION_MAX_ITEMS);
    g_assert_cmpstr(item_at(many, 0)->url, ==, "https://a.example/1500");

    for (int i = 2500; i <= LS_SYNDICATION_MAX_LISTED; i++)
        g_string_append(oldest_first, "<item/>");
    g_autoptr(GError) error = NULL;
    g_assert_null(read_document((LsDocument){ oldest_first->str, oldest_first->len }, &error));
    g_assert_cmpstr(error->message, ==, "the feed has more than 20000 items");

    g_autofree char *run = g_strnfill(5000, 'x');
    g_autofree char *text =
        g_strdup_printf(RSS("<item><link>/1</link><guid>%s1</guid><title>%s</title></item>"
                            "<item><link>/2</link><guid>%s2</guid></item><item><link>/%s</link></item>"),
                        run, run, run, run);
    g_autoptr(LsSyndication) wordy = read_text(text);
    g_assert_cmpuint(wordy->items->len, ==, 2);
    g_assert_cmpstr(item_at(wordy, 0)->id, !=, item_at(wordy, 1)->id);
    g_assert_cmpuint(strlen(item_at(wordy, 0)->title), ==, LS_SYNDICATION_MAX_LINE);
    g_assert_true(g_str_has_suffix(item_at(wordy, 0)->title, "x…"));
}

/* The parent's name must not be read again for each child. */
static void test_many_children_under_a_long_name(void)
{
    g_autofree char *prefix = g_strnfill(3 << 20, 'a');
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "<rss><%s:item><link>/1</link>", prefix);
    for (int i = 0; i < 200000; i++)
        g_string_append(text, "<title/>");
    g_string_append_printf(text, "<dc:title>A</dc:title></%s:item></rss>", prefix);
    g_autoptr(LsSyndication) feed = read_text(text->str);
    g_assert_cmpstr(item_at(feed, 0)->title, ==, "A");
}

static void test_any_start_gives_only_whole_items(void)
{
    const char *text = RSS("<item><title><![CDATA[é]]></title><link>/one</link></item><!-- c -->"
                           "<item a=\"b\"><link>/one</link><title>&eacute;</title></item>");
    for (size_t length = strlen("<rss version='2.0'>"); length <= strlen(text); length++) {
        g_autoptr(LsSyndication) feed = read_document((LsDocument){ text, length, FEED_URL }, NULL);
        for (guint i = 0; i < feed->items->len; i++) {
            g_assert_cmpstr(item_at(feed, i)->url, ==, "https://a.example/one");
            g_assert_cmpstr(item_at(feed, i)->title, ==, "é");
        }
    }
}

static void test_samples(void)
{
    g_autofree char *folder = g_build_filename(g_getenv("LIFESTREAM_TEST_SHARED"), "/feeds", NULL);
    g_autofree char *list = g_build_filename(folder, "expected.json", NULL);
    g_autoptr(json_t) expected = json_load_file(list, 0, NULL);
    if (!expected) {
        g_test_skip("the sample feeds are not in ../shared/feeds");
        return;
    }
    const char *name;
    json_t *links;
    json_object_foreach (expected, name, links) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        size_t length;
        g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
        g_autoptr(LsSyndication) feed = read_document((LsDocument){ bytes, length, FEED_URL }, NULL);
        /* The list lacks one link, whose address has no path. */
        if (g_str_has_prefix(name, "jsonfeed_elastic"))
            json_array_append_new(links, json_string("https://example.com/"));
        g_assert_cmpuint(feed->items->len, ==, json_array_size(links));
        for (guint i = 0; i < feed->items->len; i++) {
            const LsSyndicatedItem *item = item_at(feed, i);
            g_assert_cmpstr(item->title, !=, "");
            g_assert_cmpstr(item->url, ==, json_string_value(json_array_get(links, i)));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/feeds/addresses", test_addresses);
    g_test_add_func("/feeds/titles", test_titles);
    g_test_add_func("/feeds/other-fields", test_other_fields);
    g_test_add_func("/feeds/broken-markup", test_broken_markup);
    g_test_add_func("/feeds/encodings", test_encodings);
    g_test_add_func("/feeds/dates", test_dates);
    g_test_add_func("/feeds/pages", test_pages);
    g_test_add_func("/feeds/refusals", test_refusals);
    g_test_add_func("/feeds/limits", test_limits);
    g_test_add_func("/feeds/many-children-under-a-long-name", test_many_children_under_a_long_name);
    g_test_add_func("/feeds/any-start-gives-only-whole-items", test_any_start_gives_only_whole_items);
    g_test_add_func("/feeds/samples", test_samples);
    return g_test_run();
}
