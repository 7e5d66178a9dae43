#include "services/fetcher/proxy.h"

static void test_redirects(void)
{
    static const char *const rows[][4] = {
        /* from, location, the URL and the credentials that result */
        { "http://u:p%40@a.test/x", "/y", "http://a.test/y", "u:p%40" },
        { "http://u:p@a.test/x", "https://a.test/y", "https://a.test/y", "u:p" },
        { "https://u:p@a.test/x", "http://a.test/y", "http://a.test/y", NULL },
        { "http://u:p@a.test/x", "//b.test/y", "http://b.test/y", NULL },
        { "http://u:p@a.test/x", "http://a.test:81/", "http://a.test:81/", NULL },
        { "http://u:p@a.test/x", "http://a.test@b.test/", "http://b.test/", "a.test" },
        { "http://a.test/x#part", "/@me?4711", "http://a.test/@me?4711#part", NULL },
        { "http://a.test/x#part", "y#other", "http://a.test/y#other", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(LsTarget) from = ls_target_new(NULL, rows[i][0], NULL);
        g_autoptr(LsTarget) to = ls_target_new(from, rows[i][1], NULL);
        g_assert_cmpstr(to->url, ==, rows[i][2]);
        g_assert_cmpstr(to->userinfo, ==, rows[i][3]);
    }
}

static void test_hosts(void)
{
    g_autoptr(LsTarget) six = ls_target_new(NULL, "http://u@[::1]:81", NULL);
    g_assert_cmpstr(six->host, ==, "[::1]");
    g_assert_cmpstr(six->authority, ==, "[::1]:81");
    g_autoptr(LsTarget) number = ls_target_new(NULL, "http://0x7f.1/", NULL);
    g_assert_cmpstr(number->host, ==, "127.0.0.1");
    g_assert_null(ls_target_new(number, "ftp://a.test/", NULL));
}

static void test_proxies(void)
{
    static const char *const rows[][3] = {
        /* environment, URL, proxy */
        { "", "http://a.test/", NULL },
        { "http_proxy=p:1|HTTP_PROXY=q:1", "http://a.test/", "p:1" },
        { "http_proxy=p:1", "https://a.test/", NULL },
        { "HTTPS_PROXY=http://p:1|all_proxy=q:1", "https://a.test/", "http://p:1" },
        { "ALL_PROXY=socks5h://p:1", "https://a.test/", "socks5h://p:1" },
        { "all_proxy=p:1|no_proxy=*", "http://a.test/", NULL },
        { "all_proxy=p:1|NO_PROXY=b.test, .a.test", "http://www.a.test/", NULL },
        { "all_proxy=p:1|no_proxy=a.test,", "http://nota.test/", "p:1" },
        { "all_proxy=p:1|no_proxy=10.0.0.0/8,::1", "http://10.1.2.3:81/", NULL },
        { "all_proxy=p:1|no_proxy=10.0.0.0/8,::1", "http://[::1]/", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(GStrv) environment = g_strsplit(rows[i][0], "|", -1);
        g_autoptr(GProxyResolver) proxies = ls_proxies_from_environment(environment);
        g_autoptr(LsTarget) target = ls_target_new(NULL, rows[i][1], NULL);
        g_autofree char *proxy = ls_proxy_for(proxies, target);
        g_assert_cmpstr(proxy, ==, rows[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/target/redirects", test_redirects);
    g_test_add_func("/target/hosts", test_hosts);
    g_test_add_func("/target/proxies", test_proxies);
    return g_test_run();
}
