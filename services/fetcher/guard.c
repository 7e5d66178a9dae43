#include "services/fetcher/guard.h"

/* After IANA's registries of special-purpose addresses. */
static const char not_public[] =
    "0.0.0.0/8, 127.0.0.0/8, 169.254.0.0/16,"                   /* this host and this link */
    "10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10," /* private, and carrier-grade NAT */
    "192.0.0.0/24, 192.88.99.0/24, 198.18.0.0/15,"              /* protocols and benchmarks */
    "192.0.2.0/24, 198.51.100.0/24, 203.0.113.0/24,"            /* documentation */
    "224.0.0.0/4, 240.0.0.0/4,"                                 /* multicast and reserved */
    "168.63.129.16/32,"                                         /* Azure's host agent */
    "::/3, 4000::/2, 8000::/1,"                                 /* all but global unicast */
    "2001::/23, 2001:db8::/32, 3fff::/20";                      /* Teredo and its kin, documentation */

/* IPv6 addresses that lead to the IPv4 address inside them. */
static const struct {
    guint8 prefix[12];
    size_t length;
} wrappers[] = {
    { { [10] = 0xff, 0xff }, 12 },      /* mapped */
    { { 0x00, 0x64, 0xff, 0x9b }, 12 }, /* NAT64 */
    { { 0x20, 0x02 }, 2 },              /* 6to4 */
};

struct LsGuard {
    GPtrArray *allowed;
    GPtrArray *refused;
};

static GPtrArray *parse_networks(const char *list)
{
    GPtrArray *networks = g_ptr_array_new_with_free_func(g_object_unref);
    g_auto(GStrv) items = g_strsplit(list ? list : "", ",", -1);
    for (char **item = items; *item; item++) {
        GInetAddressMask *network = g_inet_address_mask_new_from_string(g_strstrip(*item), NULL);
        if (network)
            g_ptr_array_add(networks, network);
    }
    return networks;
}

static bool contains(const GPtrArray *networks, GInetAddress *address)
{
    for (guint i = 0; i < networks->len; i++)
        if (g_inet_address_mask_matches(networks->pdata[i], address))
            return true;
    return false;
}

static GInetAddress *unwrap(GInetAddress *address)
{
    const guint8 *bytes = g_inet_address_to_bytes(address);
    if (g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV6)
        for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++)
            if (memcmp(bytes, wrappers[i].prefix, wrappers[i].length) == 0)
                return g_inet_address_new_from_bytes(bytes + wrappers[i].length, G_SOCKET_FAMILY_IPV4);
    return g_object_ref(address);
}

LsGuard *ls_guard_new(const char *allowed)
{
    LsGuard *guard = g_new(LsGuard, 1);
    *guard = (LsGuard){ parse_networks(allowed), parse_networks(not_public) };
    return guard;
}

void ls_guard_free(LsGuard *guard)
{
    g_ptr_array_unref(guard->allowed);
    g_ptr_array_unref(guard->refused);
    g_free(guard);
}

bool ls_guard_permits(const LsGuard *guard, GInetAddress *address)
{
    g_autoptr(GInetAddress) destination = unwrap(address);
    return contains(guard->allowed, destination) || !contains(guard->refused, destination);
}

static bool allows_family(const LsGuard *guard, GSocketFamily family)
{
    for (guint i = 0; i < guard->allowed->len; i++) {
        GInetAddressMask *network = guard->allowed->pdata[i];
        if (g_inet_address_mask_get_family(network) == family && g_inet_address_mask_get_length(network) == 0)
            return true;
    }
    return false;
}

bool ls_guard_is_open(const LsGuard *guard)
{
    return allows_family(guard, G_SOCKET_FAMILY_IPV4) && allows_family(guard, G_SOCKET_FAMILY_IPV6);
}
