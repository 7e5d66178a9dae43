#include "services/ingest/mcp/origin.h"

#include <glib.h>

static GUri *parse(const char *url)
{
    return url ? g_uri_parse(url, G_URI_FLAGS_SCHEME_NORMALIZE, NULL) : NULL;
}

static bool is_same_origin(GUri *origin, const char *url)
{
    g_autoptr(GUri) other = parse(url);
    return other && g_uri_get_host(other) && g_str_equal(g_uri_get_scheme(origin), g_uri_get_scheme(other)) &&
           g_ascii_strcasecmp(g_uri_get_host(origin), g_uri_get_host(other)) == 0 &&
           g_uri_get_port(origin) == g_uri_get_port(other);
}

bool ls_origin_is_ours(const char *origin, const char *host, const char *external_url)
{
    g_autoptr(GUri) page = parse(origin);
    const char *name = page ? g_uri_get_host(page) : NULL;
    if (!name)
        return !origin;
    /* Agreeing with Host proves nothing of a name, since a stranger can make theirs resolve to us. */
    g_autofree char *asked = host ? g_strconcat("http://", host, NULL) : NULL;
    bool is_fixed = g_hostname_is_ip_address(name) || g_str_equal(name, "localhost");
    return is_same_origin(page, external_url) || (is_fixed && is_same_origin(page, asked));
}
