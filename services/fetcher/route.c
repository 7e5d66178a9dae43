/* Directly, the guard sees each address as libcurl is about to connect to it, so no trick of DNS or of URL
 * spelling can come between the check and the connection. Reused connections passed it when they were made.
 *
 * A proxy would look the name up for itself, and might get another answer than we did. So we look it up, and
 * have the proxy tunnel to the very address that we checked. */
#include "services/fetcher/route.h"

#include "common/config.h"
#include "common/error.h"
#include "common/loop.h"
#include "services/fetcher/guard.h"
#include "services/fetcher/proxy.h"

#include <netinet/in.h>

struct LsRoute {
    CURL *transfer;
    char *host; /* without brackets */
    bool proxied;
    bool permitted; /* some address was */
    char *refused;  /* the first address that was not */
    LsHeaderList *pin;
    LsRouteReady ready;
    void *data;
};

static LsGuard *guard;
static GProxyResolver *proxies;

void ls_routes_init(void)
{
    guard = ls_guard_new(ls_setting("LIFESTREAM_FETCH_ALLOW"));
    proxies = ls_proxies_from_environment(environ);
}

static bool check(LsRoute *route, GInetAddress *address)
{
    bool permitted = ls_guard_permits(guard, address);
    route->permitted |= permitted;
    if (!permitted && !route->refused)
        route->refused = g_inet_address_to_string(address);
    return permitted;
}

bool ls_route_was_permitted(const LsRoute *route, GError **error)
{
    if (route->permitted || !route->refused)
        return true;
    g_autofree char *subject = g_hostname_is_ip_address(route->host)
                                   ? g_strdup(route->refused)
                                   : g_strdup_printf("%s (%s)", route->host, route->refused);
    return ls_fail(error, LS_ERROR_FORBIDDEN,
                   "%s is not a public address; to fetch from it, add its network to LIFESTREAM_FETCH_ALLOW",
                   subject);
}

/* Not through GSocketAddress, which would turn a mapped address into another one behind the guard's back. */
static GInetAddress *address_of(const struct curl_sockaddr *peer)
{
    const void *native = &peer->addr;
    if (peer->family == AF_INET6)
        return g_inet_address_new_from_bytes(((const struct sockaddr_in6 *)native)->sin6_addr.s6_addr,
                                             G_SOCKET_FAMILY_IPV6);
    return g_inet_address_new_from_bytes((const guint8 *)&((const struct sockaddr_in *)native)->sin_addr,
                                         G_SOCKET_FAMILY_IPV4);
}

static curl_socket_t open_socket(void *data, curlsocktype purpose, struct curl_sockaddr *peer)
{
    LsRoute *route = data;
    if (!route->proxied) {
        g_autoptr(GInetAddress) address = address_of(peer);
        if (!check(route, address))
            return CURL_SOCKET_BAD;
    }
    return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
}

/* We cannot see what the proxy can reach, so IPv4 goes first, as the likelier. */
static GInetAddress *choose(LsRoute *route, GList *addresses)
{
    GInetAddress *chosen = NULL;
    for (GList *item = addresses; item; item = item->next) {
        if (!check(route, item->data))
            continue;
        if (g_inet_address_get_family(item->data) == G_SOCKET_FAMILY_IPV4)
            return item->data;
        chosen = chosen ? chosen : item->data;
    }
    return chosen;
}

static void pin(LsRoute *route, GInetAddress *address)
{
    g_autofree char *text = g_inet_address_to_string(address);
    g_autofree char *rule = g_strdup_printf(strchr(text, ':') ? "::[%s]:" : "::%s:", text);
    route->pin = curl_slist_append(NULL, rule);
    curl_easy_setopt(route->transfer, CURLOPT_CONNECT_TO, route->pin);
}

static void on_resolved(GObject *resolver, GAsyncResult *result, void *data)
{
    LsRoute *route = data;
    GError *error = NULL;
    g_autolist(GInetAddress) addresses = g_resolver_lookup_by_name_finish(G_RESOLVER(resolver), result, NULL);
    GInetAddress *address = choose(route, addresses);
    if (!address && ls_route_was_permitted(route, &error))
        ls_fail(&error, LS_ERROR_TRANSIENT, "cannot find the address of %s", route->host);
    if (address && !g_hostname_is_ip_address(route->host))
        pin(route, address);
    route->ready(error, route->data);
}

static void on_ready(void *data)
{
    LsRoute *route = data;
    route->ready(NULL, route->data);
}

LsRoute *ls_route_new(CURL *transfer, const LsTarget *target, LsRouteReady ready, void *data)
{
    g_autofree char *proxy = ls_proxy_for(proxies, target);
    const char *host = target->host + (target->host[0] == '[');
    LsRoute *route = g_new(LsRoute, 1);
    *route = (LsRoute){
        .transfer = transfer,
        .host = g_strndup(host, strcspn(host, "]")),
        .proxied = proxy != NULL,
        .ready = ready,
        .data = data,
    };
    /* Empty strings keep libcurl from consulting the environment. */
    curl_easy_setopt(transfer, CURLOPT_PROXY, proxy ? proxy : "");
    curl_easy_setopt(transfer, CURLOPT_NOPROXY, "");
    curl_easy_setopt(transfer, CURLOPT_CONNECT_TO, NULL);
    curl_easy_setopt(transfer, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(transfer, CURLOPT_OPENSOCKETDATA, route);

    if (proxy && !ls_guard_is_open(guard)) {
        g_autoptr(GResolver) resolver = g_resolver_get_default();
        g_resolver_lookup_by_name_async(resolver, route->host, NULL, on_resolved, route);
    } else {
        ls_loop_later(0, on_ready, route);
    }
    return route;
}

void ls_route_free(LsRoute *route)
{
    curl_slist_free_all(route->pin);
    g_free(route->host);
    g_free(route->refused);
    g_free(route);
}
