#include "services/fetcher/proxy.h"

#include "common/text.h"

static const char *variable(char **environment, const char *name, const char *fallback)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    return ls_text_or(g_environ_getenv(environment, name),
                      ls_text_or(g_environ_getenv(environment, upper), fallback));
}

GProxyResolver *ls_proxies_from_environment(char **environment)
{
    g_auto(GStrv) exceptions = g_regex_split_simple("[\\s,]+", variable(environment, "no_proxy", ""), 0, 0);
    if (g_strv_contains((const char *const *)exceptions, "*"))
        return g_simple_proxy_resolver_new(NULL, NULL);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **exception = exceptions; *exception; exception++)
        if (**exception)
            g_strv_builder_add(builder, *exception);
    g_auto(GStrv) direct = g_strv_builder_end(builder);
    GProxyResolver *proxies = g_simple_proxy_resolver_new(NULL, direct);

    const char *all = variable(environment, "all_proxy", NULL);
    const char *http = variable(environment, "http_proxy", all);
    const char *https = variable(environment, "https_proxy", all);
    if (http)
        g_simple_proxy_resolver_set_uri_proxy(G_SIMPLE_PROXY_RESOLVER(proxies), "http", http);
    if (https)
        g_simple_proxy_resolver_set_uri_proxy(G_SIMPLE_PROXY_RESOLVER(proxies), "https", https);
    return proxies;
}

char *ls_proxy_for(GProxyResolver *proxies, const LsTarget *target)
{
    g_autofree char *origin = g_strconcat(target->secure ? "https://" : "http://", target->authority, NULL);
    g_auto(GStrv) found = g_proxy_resolver_lookup(proxies, origin, NULL, NULL);
    return found && !g_str_equal(found[0], "direct://") ? g_strdup(found[0]) : NULL;
}
