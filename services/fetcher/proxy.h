/* The usual proxy variables. libcurl could read them itself, but the guard has to know beforehand whether an
 * address is a site's or the proxy's. */
#pragma once

#include "services/fetcher/target.h"

#include <gio/gio.h>

/* Reads http_proxy, https_proxy, all_proxy and no_proxy, in lower case or else upper. */
GProxyResolver *ls_proxies_from_environment(char **environment);

/* NULL to connect directly. */
char *ls_proxy_for(GProxyResolver *proxies, const LsTarget *target);
