/* Script redirects, next parts and garbled text. */
#include "tests/unit/extract/pages.h"

#define SITE "https://example.com"

static void test_script_redirects(void)
{
    static const char *const cases[][2] = {
        { "window.location.replace(\"/new\")", SITE "/new" },
        { "// if it moved\nlocation = 'https:\\/\\/example.org\\/?a=1\\u0026b';",
          "https://example.org/?a=1&b" },
        { "var to = '/new'; top.location.href = to + location.hash;", SITE "/new" },
        { "setTimeout(function () { location.assign('/new') }, 3000)", SITE "/new" },
        { "window.onload = () => { document.location = '/new' }", SITE "/new" },
        { "setTimeout(function () { location = '/out' }, 1800000)", "" },
        { "setTimeout(function () { location = '/out' }, 30 * 60 * 1000)", "" },
        { "if (innerWidth < 600) location = '/mobile'", "" },
        { "function leave() { location = '/new' }", "" },
        { "button.onclick = () => location = '/new'", "" },
        { "location = '/search/' + word", "" },
        { "event.location = 'Leeds'", "" },
        { "var location = 'Leeds'", "" },
        { "/* location = '/old' */", "" },
        { "location = 'javascript:alert(1)'", "" },
        { "location.href = '#top'", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *html = g_strconcat("<script>", cases[i][0], "</script>Redirecting", NULL);
        g_autoptr(LsArticle) article = read_page(html);
        g_test_message("%s", cases[i][0]);
        g_assert_cmpstr(article->refresh_url, ==, cases[i][1]);
    }
    g_autoptr(LsArticle) article = read_within_article("<script>location = '/new'</script>");
    g_assert_cmpstr(article->refresh_url, ==, "");
}

static void test_next_parts(void)
{
    static const char *const cases[][3] = {
        { "/moss", "<a href='?page=2'>Next</a>", "/moss?page=2" },
        { "/moss?ref=mail", "<a href='/moss/2/'><span>2</span></a> <a href='/moss/3/'>3</a>", "/moss/2/" },
        { "/moss/2/", "<a href='/moss/'>1</a> <a href='/moss/3/'>Next »</a>", "/moss/3/" },
        { "/moss?page=3", "<a href='?page=2'>2</a> <a href='?page=4'>›</a>", "/moss?page=4" },
        { "/moss-4711.html", "<a href='moss-4711-2.html'>Nächste Seite</a>", "/moss-4711-2.html" },
        { "/moss-1.html", "<p>Page 1 of 2 <a href='moss-2.html'>Next</a></p>", "/moss-2.html" },
        { "/read?id=4711", "<a href='?id=4711&amp;p=2'>2</a>", "/read?id=4711&p=2" },
        { "/moss", "<link rel=\"next\" href=\"/moss/page/2\">", "/moss/page/2" },
        { "/moss", "<a href='?page=1'>Page 2</a> <a href='?page=2'>Page 3</a>", "/moss?page=1" },
        { "/moss?page=1", "<a href='?page=0'>1</a> <a href='?page=2'>3</a>", "/moss?page=2" },
        { "/moss?page=2", "<a href='?page=0'>1</a> <a href='?page=1'>2</a>", NULL },
        { "/moss", "<a href='?page=1'>«</a> <a href='?page=1'>1</a>", NULL },
        { "/moss?page=3", "<a href='?page=2'>2</a>", NULL },
        { "/moss", "<link rel=\"next\" href=\"/ferns\"><a rel=next href='/ferns'>Next page</a>", NULL },
        { "/day-1", "<link rel=\"next\" href=\"/day-2\"><a rel=next href='/day-2'>Next</a>", NULL },
        { "/posts/1", "<a rel=next href='/posts/2'>Next post</a>", NULL },
        { "/?p=11", "<a rel=next href='/?p=12'>Next</a>", NULL },
        { "/moss", "<a href='?page=2#comments'>2</a>", NULL },
        { "/category/moss", "<a href='?page=2'>Next page</a>", NULL },
        { "/", "<a href='/page/2'>Next page</a>", NULL },
        { "/moss", "<a href='https://example.org/moss/2'>2</a>", NULL },
        { "/moss", "<div id=comments><a href='?page=2'>2</a></div>", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *html = g_strconcat("<article><h1>Moss</h1>" PROSE PROSE, cases[i][1], NULL);
        g_autofree char *url = g_strconcat(SITE, cases[i][0], NULL);
        g_autofree char *next = cases[i][2] ? g_strconcat(SITE, cases[i][2], NULL) : g_strdup("");
        g_autoptr(LsArticle) article = read_document((LsDocument){ .bytes = html, .url = url });
        g_test_message("%s", cases[i][1]);
        g_assert_cmpstr(article->next_url, ==, next);
    }
}

static void test_garbled_text_is_refused(void)
{
    g_autofree char *text = repeat("<p>", "\xcc\xee\xf5 \xf0\xe0\xf1\xf2\xb8\xf2. ", 20, "");
    static const char *const types[] = { "text/html", "text/plain" };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        LsDocument document = { text, strlen(text), PAGE_URL, types[i], NULL };
        g_autoptr(GError) error = NULL;
        g_assert_null(ls_extract(&document, &error));
        assert_has(error->message, "encoding");
        document.charset = "windows-1251";
        g_autoptr(LsArticle) article = read_document(document);
        assert_has(article->text, "Мох растёт.");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/onward/script-redirects", test_script_redirects);
    g_test_add_func("/onward/next-parts", test_next_parts);
    g_test_add_func("/onward/garbled", test_garbled_text_is_refused);
    return g_test_run();
}
