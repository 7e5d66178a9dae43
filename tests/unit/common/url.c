#include "common/url.h"
#include "common/id.h"
#include "common/json.h"
#include "subjects/link/id.h"

#include <string.h>

static void check_vector(const char *line)
{
    g_autoptr(json_t) vector = json_loads(line, 0, NULL);
    g_autofree char *norm = ls_url_normalize(ls_json_text(vector, "url"), NULL);
    g_assert_cmpstr(norm, ==, ls_json_text(vector, "url_norm"));
    if (norm) {
        LsLinkId id = ls_link_id(norm);
        g_assert_cmpstr(id.text, ==, ls_json_text(vector, "subject_id"));
    }
}

static void test_vectors(void)
{
    g_autofree char *path = g_strconcat(g_getenv("LIFESTREAM_TEST_SHARED"), "/urls/vectors.jsonl", NULL);
    g_autofree char *text = NULL;
    if (!path || !g_file_get_contents(path, &text, NULL, NULL)) {
        g_test_skip("the outside test data, ../shared, is absent");
        return;
    }
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 200);
    for (char **line = lines; *line; line++)
        check_vector(*line);
}

typedef const char *const Pair[2];

static void check_pairs(char *(*convert)(const char *, GError **), const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *result = convert(pairs[i][0], &error);
        g_assert_cmpstr(result, ==, pairs[i][1]);
        g_assert_true((result == NULL) == (error != NULL));
    }
}

static void test_rules(void)
{
    static const Pair pairs[] = {
        { " HTTPS://Moss.Example:443/a/../b//?z=1&UTM_x=2&a=%c3%a4#top\n",
          "https://moss.example/b?a=%C3%A4&z=1" },
        { "http://name:secret@moss.example", "http://moss.example/" },
        { "http://moss.example/%7e%2f?q=%FF", "http://moss.example/~%2F?q=%FF" },
        { "http://moss.example/#!/a:~:text=b", "http://moss.example/#!/a" },
        { "http://möss.example/", "http://xn--mss-sna.example/" },
        { "http://0x7f.1/", "http://127.0.0.1/" },
        { "http://[0:0::0:1]:81/", "http://[::1]:81/" },
        { "mailto:a@moss.example", NULL },
        { "moss.example", NULL },
    };
    check_pairs(ls_url_normalize, pairs, G_N_ELEMENTS(pairs));
}

static void test_typed(void)
{
    static const Pair pairs[] = {
        { "Ten uses for moss\nhttps://example.com/moss", "https://example.com/moss" },
        { "Source: Moss Weekly (https://example.com/moss)", "https://example.com/moss" },
        { "See https://example.com/A_(b).", "https://example.com/A_(b)" },
        { "https://example.com/moss is worth a read", "https://example.com/moss" },
        { "https://example.com/moss\nTen uses", "https://example.com/moss" },
        { "[moss](https://example.com/moss)", "https://example.com/moss" },
        { "苔https://example.com/moss。好", "https://example.com/moss" },
        { "<https://example.com/moss>", "https://example.com/moss" },
        { "https://example.com/My Big File.pdf", "https://example.com/My Big File.pdf" },
        { "https://example.com/a.", "https://example.com/a." },
        { " example.com ", "https://example.com" },
        { "example.com:8443/a?to=http://b.example", "https://example.com:8443/a?to=http://b.example" },
        { "127.0.0.1:8080/a", "http://127.0.0.1:8080/a" },
        { "JavaScript: the good parts https://example.com/js", "https://example.com/js" },
        { "javascript:open('https://example.com')", NULL },
        { "javascript:void 0; go('https://example.com')", NULL },
        { "view-source:https://example.com", NULL },
        { "someone@example.com", NULL },
        { "3.14", NULL },
        { "just words", NULL },
        { "", NULL },
    };
    check_pairs(ls_url_from_text, pairs, G_N_ELEMENTS(pairs));
}

static char *resolve(const char *reference, GError **error)
{
    return ls_url_resolve("http://u:p@moss.example/a/b?q#f", reference, error);
}

static void test_resolve(void)
{
    static const Pair pairs[] = {
        { "c d?4711", "http://u:p@moss.example/a/c%20d?4711" },
        { "../../c", "http://u:p@moss.example/c" },
        { "/c#g", "http://u:p@moss.example/c#g" },
        { "?r", "http://u:p@moss.example/a/b?r" },
        { "", "http://u:p@moss.example/a/b?q" },
        { "//fern.example", "http://fern.example/" },
        { "HTTP://fern.example/", "http://fern.example/" },
        { "https:fern.example", "https://fern.example/" },
        { "file:///etc/passwd", NULL },
    };
    check_pairs(resolve, pairs, G_N_ELEMENTS(pairs));
}

static void test_public(void)
{
    g_autofree char *url =
        ls_url_for_public("https://name:secret@moss.example/a/?utm_source=x&4711&FBCLID=1&b=%7e#key");
    g_assert_cmpstr(url, ==, "https://moss.example/a/?4711&b=%7e#key");

    g_autoptr(GError) error = NULL;
    g_assert_null(ls_url_normalize("name:secret@moss.example", &error));
    g_assert_null(strstr(error->message, "name"));
}

static void test_host(void)
{
    static const char *const cases[][2] = {
        { "https://moss.example:8443/a@b", "moss.example" },
        { "https://name:se@cret@moss.example/", "moss.example" },
        { "https://moss.example?to=a@b", "moss.example" },
        { "http://name@[::1]:80#top", "[::1]" },
        { "/read/link:0123456789abcdef", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *host = ls_url_host(cases[i][0]);
        g_assert_cmpstr(host, ==, cases[i][1]);
    }
}

static void test_share_ids(void)
{
    static const char *const pairs[][2] = {
        { "https://youtu.be/abc?si=Xy12&t=90", "https://youtu.be/abc?t=90" },
        { "https://open.spotify.com/track/1?si=1234", "https://open.spotify.com/track/1" },
        { "https://videos.example/v/abc?%53i=Xy12", "https://videos.example/v/abc" },
        { "https://www.instagram.com/p/a/?igsh=MWx&img_index=2",
          "https://www.instagram.com/p/a/?img_index=2" },
        { "https://shop.example/pot?srsltid=Afm&size=2", "https://shop.example/pot?size=2" },
        { "https://x.com/a/status/1?s=46&t=Qr", "https://x.com/a/status/1" },
        { "https://www.amazon.co.uk/dp/B0?social_share=cm&th=1", "https://www.amazon.co.uk/dp/B0?th=1" },
        { "https://moss.substack.com/p/walls?r=1abc", "https://moss.substack.com/p/walls" },
        { "https://stackoverflow.com/a/123/456", "https://stackoverflow.com/a/123" },
        { "https://x.moss.example/a/1/2?s=fern&t=7&r=2&si=20",
          "https://x.moss.example/a/1/2?s=fern&t=7&r=2&si=20" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *url = ls_url_for_public(pairs[i][0]);
        g_assert_cmpstr(url, ==, pairs[i][1]);
    }
}

/* Whatever the input, a key is printable ASCII, and is the key of the URL that we would request. */
static void test_random(void)
{
    static const char *const pieces[] = { "/", "\\",   "..", ".",  "%2e", "%41", "%",    "?",   "#",
                                          "&", "=",    "+",  "@",  ":",   "80",  "[",    "]",   "a",
                                          "é", "\xff", " ",  "0x", "!",   ":~:", "utm_", "xn--" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int links = 0;
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) url = g_string_new(round % 2 ? "http://" : "https://a.b/");
        for (int i = g_rand_int_range(random, 1, 12); i > 0; i--)
            g_string_append(url, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *norm = ls_url_normalize(url->str, NULL);
        if (!norm)
            continue;
        links++;
        for (const char *at = norm; *at; at++)
            g_assert_true(g_ascii_isgraph(*at));
        g_autofree char *requested = ls_url_resolve(NULL, url->str, NULL);
        g_autofree char *again = ls_url_normalize(requested, NULL);
        g_assert_cmpstr(again, ==, norm);
    }
    g_assert_cmpint(links, >, 10000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/vectors", test_vectors);
    g_test_add_func("/url/rules", test_rules);
    g_test_add_func("/url/typed", test_typed);
    g_test_add_func("/url/resolve", test_resolve);
    g_test_add_func("/url/public", test_public);
    g_test_add_func("/url/host", test_host);
    g_test_add_func("/url/share-ids", test_share_ids);
    g_test_add_func("/url/random", test_random);
    return g_test_run();
}
