#include "extract/address.h"

#include <stdbool.h>

GUri *ls_address_parse(GUri *base, const char *reference)
{
    if (!reference)
        return NULL;
    g_autoptr(GUri) address =
        g_uri_parse_relative(base, reference, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);
    if (!address || !g_uri_get_host(address) || !*g_uri_get_host(address))
        return NULL;
    const char *scheme = g_uri_get_scheme(address);
    return g_str_equal(scheme, "http") || g_str_equal(scheme, "https") ? g_steal_pointer(&address) : NULL;
}

char *ls_address_resolve(GUri *base, const char *reference)
{
    g_autoptr(GUri) address = ls_address_parse(base, reference);
    if (!address)
        return NULL;
    g_autofree char *text = g_uri_to_string_partial(address, G_URI_HIDE_USERINFO);
    return g_uri_escape_string(
        text, G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
        false);
}
