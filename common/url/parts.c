#include "common/url/parts.h"

#include "common/error.h"
#include "common/url.h"

#include <string.h>

/* The standard's percent-encode sets, besides controls, the space and all that is not ASCII. */
#define FRAGMENT_SET "\"<>`"
#define QUERY_SET "\"#<>'"
#define PATH_SET "\"#<>?^`{}"
#define USERINFO_SET PATH_SET "/:;=@[\\]|"

int ls_url_escaped_byte(const char *at, const char *end)
{
    if (end - at < 3 || at[0] != '%' || !g_ascii_isxdigit(at[1]) || !g_ascii_isxdigit(at[2]))
        return -1;
    return g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2]);
}

void ls_url_append_escape(GString *out, guchar byte)
{
    const char escape[] = { '%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15] };
    g_string_append_len(out, escape, sizeof escape);
}

void ls_url_append_unescaped(GString *out, const char *start, const char *end)
{
    for (const char *at = start; at < end;) {
        int byte = ls_url_escaped_byte(at, end);
        g_string_append_c(out, (char)(byte < 0 ? *at : byte));
        at += byte < 0 ? 1 : 3;
    }
}

static GString *append_escaped(GString *out, const char *start, const char *end, const char *set)
{
    for (const char *at = start; at < end; at++) {
        if (g_ascii_isalnum(*at) || (g_ascii_isgraph(*at) && !strchr(set, *at)))
            g_string_append_c(out, *at);
        else
            ls_url_append_escape(out, (guchar)*at);
    }
    return out;
}

char *ls_url_strip(const char *url)
{
    while (*url && (guchar)*url <= ' ')
        url++;
    char *stripped = g_strdup(url);
    size_t length = 0;
    for (; *url; url++)
        if (*url != '\t' && *url != '\n' && *url != '\r')
            stripped[length++] = *url;
    while (length > 0 && (guchar)stripped[length - 1] <= ' ')
        length--;
    stripped[length] = '\0';
    return stripped;
}

size_t ls_url_scheme_length(const char *url)
{
    size_t length = 0;
    while (g_ascii_isalnum(url[length]) || url[length] == '+' || url[length] == '-' || url[length] == '.')
        length++;
    return g_ascii_isalpha(url[0]) && url[length] == ':' ? length : 0;
}

static void parse_userinfo(GString *out, const char *start, const char *end)
{
    const char *colon = memchr(start, ':', (size_t)(end - start));
    append_escaped(out, start, colon ? colon : end, USERINFO_SET);
    if (colon && colon + 1 < end)
        append_escaped(g_string_append_c(out, ':'), colon + 1, end, USERINFO_SET);
    if (out->len > 0)
        g_string_append_c(out, '@');
}

static bool parse_port(LsUrlParts *parts, const char *at, const char *end)
{
    if (at == end)
        return true;
    guint port = 0;
    for (; at < end; at++) {
        if (!g_ascii_isdigit(*at))
            return false;
        port = port * 10 + (guint)(*at - '0');
        if (port > G_MAXUINT16)
            return false;
    }
    if (port != (g_str_equal(parts->scheme, "https") ? 443 : 80))
        g_string_append_printf(parts->authority, ":%u", port);
    return true;
}

static bool parse_authority(LsUrlParts *parts, const char *host, const char *end, GError **error)
{
    const char *at_sign = memrchr(host, '@', (size_t)(end - host));
    if (at_sign) {
        parse_userinfo(parts->userinfo, host, at_sign);
        host = at_sign + 1;
    }
    const char *bracket = *host == '[' ? memchr(host, ']', (size_t)(end - host)) : NULL;
    const char *port_search = bracket ? bracket : host;
    const char *colon = memchr(port_search, ':', (size_t)(end - port_search));
    const char *host_end = colon ? colon : end;

    if (host == host_end)
        return ls_fail(error, LS_ERROR_INVALID, "the URL has no host");
    if (!ls_url_append_host(parts->authority, host, (size_t)(host_end - host)))
        return ls_fail(error, LS_ERROR_INVALID, "the URL's host is not a valid name or address");
    if (colon && !parse_port(parts, colon + 1, end))
        return ls_fail(error, LS_ERROR_INVALID, "the URL's port is not a number up to 65535");
    return true;
}

/* 1 for ".", 2 for "..", in any escaping, and 0 for any other segment. */
static int count_dots(const char *at, const char *end)
{
    int dots = 0;
    for (; at < end; dots++) {
        if (dots == 2 || (*at != '.' && ls_url_escaped_byte(at, end) != '.'))
            return 0;
        at += *at == '.' ? 1 : 3;
    }
    return dots;
}

static void parse_path(GString *path, const char *at, const char *end)
{
    while (at < end) {
        const char *segment = at + 1;
        at = segment + strcspn(segment, "/\\?#");
        int dots = count_dots(segment, at);
        if (dots == 2 && path->len > 0)
            g_string_truncate(path, (size_t)((char *)memrchr(path->str, '/', path->len) - path->str));
        if (dots == 0)
            append_escaped(g_string_append_c(path, '/'), segment, at, PATH_SET);
        else if (at == end)
            g_string_append_c(path, '/');
    }
    if (path->len == 0)
        g_string_append_c(path, '/');
}

static const char *web_scheme(const char *url, GError **error)
{
    if (g_ascii_strncasecmp(url, "https:", 6) == 0)
        return "https";
    if (g_ascii_strncasecmp(url, "http:", 5) == 0)
        return "http";

    /* "name:secret@host" reads as a scheme, and the name must not be repeated. */
    size_t length = ls_url_scheme_length(url);
    if (length > 0 && length <= 32 && !strchr(url, '@'))
        ls_fail(error, LS_ERROR_INVALID, "only http and https URLs are links, not %.*s:", (int)length, url);
    else
        ls_fail(error, LS_ERROR_INVALID, "not an http or https URL");
    return NULL;
}

bool ls_url_parse(const char *url, LsUrlParts *parts, GError **error)
{
    if (strnlen(url, LS_URL_MAX_BYTES + 1) > LS_URL_MAX_BYTES)
        return ls_fail(error, LS_ERROR_INVALID, "the URL is longer than %d bytes", LS_URL_MAX_BYTES);
    g_autofree char *text = ls_url_strip(url);
    parts->scheme = web_scheme(text, error);
    if (!parts->scheme)
        return false;

    const char *authority = text + strlen(parts->scheme) + 1;
    authority += strspn(authority, "/\\");
    const char *path = authority + strcspn(authority, "/\\?#");
    const char *query = path + strcspn(path, "?#");
    const char *fragment = strchrnul(query, '#');

    parts->userinfo = g_string_new(NULL);
    parts->authority = g_string_new(NULL);
    parts->path = g_string_new(NULL);
    parse_path(parts->path, path, query);
    if (*query == '?')
        parts->query = append_escaped(g_string_new(NULL), query + 1, fragment, QUERY_SET);
    if (*fragment == '#')
        parts->fragment =
            append_escaped(g_string_new(NULL), fragment + 1, strchr(fragment, '\0'), FRAGMENT_SET);
    return parse_authority(parts, authority, path, error);
}

void ls_url_parts_clear(LsUrlParts *parts)
{
    GString *strings[] = { parts->userinfo, parts->authority, parts->path, parts->query, parts->fragment };
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        if (strings[i])
            g_string_free(strings[i], TRUE);
}

char *ls_url_serialize(const LsUrlParts *parts)
{
    return g_strconcat(parts->scheme, "://", parts->userinfo->str, parts->authority->str, parts->path->str,
                       parts->query ? "?" : "", parts->query ? parts->query->str : "",
                       parts->fragment ? "#" : "", parts->fragment ? parts->fragment->str : "", NULL);
}
