/* Relative references, as a browser reads them. */
#include "common/url.h"
#include "common/url/parts.h"

#include <string.h>

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* The start of @base that @reference is to be appended to. */
static char *prefix_for(LsUrlParts *base, const char *reference)
{
    if (is_slash(reference[0]) && is_slash(reference[1]))
        return g_strconcat(base->scheme, ":", NULL);

    bool keeps_query = reference[0] == '#' || reference[0] == '\0';
    if (is_slash(reference[0]))
        g_string_truncate(base->path, 0);
    else if (reference[0] != '?' && !keeps_query)
        g_string_truncate(base->path, (size_t)(strrchr(base->path->str, '/') + 1 - base->path->str));

    LsUrlParts kept = *base;
    kept.query = keeps_query ? base->query : NULL;
    kept.fragment = NULL;
    return ls_url_serialize(&kept);
}

static char *make_absolute(const char *base_url, const char *url, GError **error)
{
    g_auto(LsUrlParts) base = { 0 };
    if (!ls_url_parse(base_url, &base, error))
        return NULL;

    /* A reference that repeats the base's scheme, as "http:page" does, is still relative. */
    g_autofree char *stripped = ls_url_strip(url);
    size_t scheme = ls_url_scheme_length(stripped);
    if (scheme > 0 &&
        (scheme != strlen(base.scheme) || g_ascii_strncasecmp(stripped, base.scheme, scheme) != 0))
        return g_steal_pointer(&stripped);
    const char *reference = stripped + (scheme > 0 ? scheme + 1 : 0);
    g_autofree char *prefix = prefix_for(&base, reference);
    return g_strconcat(prefix, reference, NULL);
}

char *ls_url_resolve(const char *base, const char *url, GError **error)
{
    g_autofree char *absolute = base ? make_absolute(base, url, error) : g_strdup(url);
    g_auto(LsUrlParts) parts = { 0 };
    return absolute && ls_url_parse(absolute, &parts, error) ? ls_url_serialize(&parts) : NULL;
}
