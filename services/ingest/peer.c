#include "services/ingest/peer.h"

#include "common/config.h"
#include "common/text.h"

#include <gio/gio.h>
#include <netinet/in.h>
#include <string.h>

#define MAX_FAILURES 20
#define FAILURE_WINDOW (60 * G_TIME_SPAN_SECOND)
#define MAX_REMEMBERED 10000

static GInetAddress *connected_address(const LsRequest *request)
{
    struct sockaddr *native =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    g_autoptr(GSocketAddress) address = g_socket_address_new_from_native(native, sizeof(struct sockaddr_in6));
    return g_object_ref(g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address)));
}

static bool is_trusted(GInetAddress *address)
{
    g_auto(GStrv) networks = g_strsplit(ls_text_or(ls_setting("LIFESTREAM_TRUSTED_PROXIES"), ""), ",", -1);
    for (char **network = networks; *network; network++) {
        g_autoptr(GInetAddressMask) mask = g_inet_address_mask_new_from_string(g_strstrip(*network), NULL);
        if (mask && g_inet_address_mask_matches(mask, address))
            return true;
    }
    return false;
}

/* Each proxy adds its own client at the end, so the list is true only as far back as trusted ones wrote it.
 */
static char *sender_address(const LsRequest *request)
{
    g_autoptr(GInetAddress) address = connected_address(request);
    g_auto(GStrv) hops = g_strsplit(ls_text_or(ls_request_header(request, "X-Forwarded-For"), ""), ",", -1);
    for (guint i = g_strv_length(hops); i-- > 0 && is_trusted(address);) {
        g_autoptr(GInetAddress) earlier = g_inet_address_new_from_string(g_strstrip(hops[i]));
        if (!earlier)
            break;
        g_set_object(&address, earlier);
    }
    return g_inet_address_to_string(address);
}

static char *without_slash(const char *url)
{
    return g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"));
}

static char *url_as_requested(const LsRequest *request)
{
    g_autoptr(GInetAddress) address = connected_address(request);
    bool proxied = is_trusted(address);
    const char *host = ls_text_or(proxied ? ls_request_header(request, "X-Forwarded-Host") : NULL,
                                  ls_request_header(request, MHD_HTTP_HEADER_HOST));
    bool secure = proxied && g_strcmp0(ls_request_header(request, "X-Forwarded-Proto"), "https") == 0;
    g_autofree char *escaped =
        g_uri_escape_string(ls_text_or(host, ls_setting("LIFESTREAM_LISTEN")), ":[]", FALSE);
    return g_strconcat(secure ? "https://" : "http://", escaped, NULL);
}

char *ls_request_base_url(const LsRequest *request)
{
    const char *external = ls_setting("LIFESTREAM_EXTERNAL_URL");
    return external ? without_slash(external) : url_as_requested(request);
}

char *ls_request_public_url(const LsRequest *request)
{
    const char *public = ls_setting("LIFESTREAM_PUBLIC_URL");
    if (public)
        return without_slash(public);
    /* Visitors of the public listener are not to learn the private address. */
    return request->public_only ? url_as_requested(request) : ls_request_base_url(request);
}

bool ls_peer_note_failure(const LsRequest *request)
{
    static GMutex lock;
    static GHashTable *failures; /* an address to its count, in the present window */
    static gint64 window_end;
    g_autofree char *address = sender_address(request);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!failures)
        failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (g_get_monotonic_time() >= window_end) {
        g_hash_table_remove_all(failures);
        window_end = g_get_monotonic_time() + FAILURE_WINDOW;
    }
    int *count = g_hash_table_lookup(failures, address);
    if (!count && g_hash_table_size(failures) >= MAX_REMEMBERED)
        return false;
    if (!count) {
        count = g_new0(int, 1);
        g_hash_table_insert(failures, g_strdup(address), count);
    }
    if (++*count == MAX_FAILURES + 1)
        g_warning("more than %d failed sign-ins within a minute from %s", MAX_FAILURES, address);
    return *count <= MAX_FAILURES;
}
