/* The guard as a pure function: no address here is ever connected to. */
#include "services/fetcher/guard.h"

static void expect(const char *allowed, const char *addresses, bool permitted)
{
    g_autoptr(LsGuard) guard = ls_guard_new(allowed);
    g_auto(GStrv) list = g_strsplit(addresses, " ", -1);
    for (char **text = list; *text; text++) {
        g_autoptr(GInetAddress) address = g_inet_address_new_from_string(*text);
        g_assert_nonnull(address);
        if (ls_guard_permits(guard, address) != permitted)
            g_test_fail_printf("%s should be %s", *text, permitted ? "permitted" : "refused");
    }
}

static void test_ipv4(void)
{
    expect(NULL,
           "0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 "
           "127.255.255.255 168.63.129.16 169.254.0.0 169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.192 "
           "192.0.2.1 192.88.99.1 192.168.0.0 192.168.255.255 198.18.0.0 198.19.255.255 198.51.100.1 "
           "203.0.113.1 224.0.0.1 239.255.255.255 240.0.0.1 255.255.255.255",
           false);
    expect(NULL,
           "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 "
           "169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 192.0.1.0 192.167.255.255 192.169.0.0 "
           "198.17.255.255 198.20.0.0 223.255.255.255",
           true);
}

static void test_ipv6(void)
{
    expect(NULL,
           ":: ::1 ::1.2.3.4 ::ffff:0:1.2.3.4 64:ff9b:1::1.2.3.4 100::1 2001::1 2001:2::1 2001:1ff::1 "
           "2001:db8::1 3fff::1 5f00::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1",
           false);
    expect(NULL, "2000::1 2001:200::1 2001:db9::1 2606:4700::1 2a00::1 3ffe::1", true);
}

static void test_wrapped_addresses_follow_the_one_inside(void)
{
    g_autoptr(LsGuard) guard = ls_guard_new("10.0.0.0/9");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < 3000; i++) {
        guint32 number = g_rand_int(random);
        guint32 bytes = GUINT32_TO_BE(number);
        g_autoptr(GInetAddress) inside =
            g_inet_address_new_from_bytes((guint8 *)&bytes, G_SOCKET_FAMILY_IPV4);
        g_autofree char *hex = g_strdup_printf("%x:%x", number >> 16, number & 0xffff);
        g_autofree char *forms = g_strdup_printf("::ffff:%s 64:ff9b::%s 2002:%s::1", hex, hex, hex);
        expect("10.0.0.0/9", forms, ls_guard_permits(guard, inside));
    }
}

static void test_allowed_networks(void)
{
    const char *allowed = "192.168.1.0/24, fd00::/8,,10.0.0.7";
    expect(allowed, "192.168.1.9 ::ffff:192.168.1.9 fd00::1 10.0.0.7 1.2.3.4", true);
    expect(allowed, "192.168.2.9 fc00::1 10.0.0.8 127.0.0.1", false);
    expect("::/0", "::ffff:127.0.0.1 127.0.0.1", false);
    expect("everything", "127.0.0.1", false);
}

static void test_open(void)
{
    g_autoptr(LsGuard) both = ls_guard_new("0.0.0.0/0,::/0");
    g_autoptr(LsGuard) one = ls_guard_new("0.0.0.0/0,fd00::/8");
    g_assert_true(ls_guard_is_open(both));
    g_assert_false(ls_guard_is_open(one));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guard/ipv4", test_ipv4);
    g_test_add_func("/guard/ipv6", test_ipv6);
    g_test_add_func("/guard/wrapped", test_wrapped_addresses_follow_the_one_inside);
    g_test_add_func("/guard/allowed", test_allowed_networks);
    g_test_add_func("/guard/open", test_open);
    return g_test_run();
}
