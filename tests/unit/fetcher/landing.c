#include "services/fetcher/landing.h"

#include <glib.h>

static void expect(const char *saved, const char *paths, const char *title, LsLanding expected)
{
    g_auto(GStrv) list = g_strsplit(paths, " ", -1);
    for (char **path = list; *path; path++) {
        g_autofree char *landed = g_strconcat(**path == '/' ? "https://example.com" : "", *path, NULL);
        LsLanding landing = ls_landing_judge(saved, landed, title);
        if (landing != expected)
            g_test_fail_printf("%s to %s gives %d, not %d", saved, landed, landing, expected);
    }
}

static void test_moved(void)
{
    expect("https://example.com/a", "/a", "", LS_LANDING_SAME);
    expect("https://short.test/x",
           "/story /article /blog/moss /2019/05/moss.html /?p=12 /news?id=4 /index.php?title=Moss /watch?v=1 "
           "/#/doc/1 /en/moss /docs/moss/index.html /how-to-login /papers/1.pdf",
           "", LS_LANDING_MOVED);
    expect("http://example.com/story", "/story", "", LS_LANDING_MOVED);
    expect("https://example.com/story/amp", "/story", "", LS_LANDING_MOVED);
    expect("https://example.com/2019/ten-uses-for-moss.html", "/blog/ten-uses-for-moss", "",
           LS_LANDING_MOVED);
    expect("https://example.com/2019/ten-uses-for-moss", "/p/8231", "Ten Uses for Moss", LS_LANDING_MOVED);
}

static void test_index(void)
{
    expect("https://example.com/old/1",
           "/ /?from=old /index.html /en /en-us/home /blog /Blog/index.php /de/news /blog?ref=1 /old /#/home "
           "/category/plants /blog/page/2 /search?q=1 /wiki/Main_Page https://blog.example.org/",
           "", LS_LANDING_INDEX);
    expect("http://example.com/", "/ /en", "", LS_LANDING_UNRELATED);
}

static void test_walls_and_error_pages(void)
{
    expect("https://example.com/a",
           "/login?next=%2Fa /users/sign_in /wp-login.php https://consent.example.com/ "
           "https://accounts.example.com/v3/identifier",
           "", LS_LANDING_WALL);
    expect("https://example.com/a", "/404 /404.html /errors/not-found /cgi-sys/suspendedpage.cgi", "",
           LS_LANDING_MISSING);
    expect("http://example.com/login", "/login", "", LS_LANDING_UNRELATED);
}

static void test_unrelated(void)
{
    expect("https://example.com/2019/ten-uses-for-moss", "/we-have-been-acquired", "A new chapter",
           LS_LANDING_UNRELATED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/landing/moved", test_moved);
    g_test_add_func("/landing/index", test_index);
    g_test_add_func("/landing/walls", test_walls_and_error_pages);
    g_test_add_func("/landing/unrelated", test_unrelated);
    return g_test_run();
}
