#include "services/fetcher/headers.h"

/* Compiles @pattern into @cache on first use. NULL if @value does not match. */
static GMatchInfo *match(GRegex **cache, const char *pattern, const char *value)
{
    if (!*cache)
        *cache = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    return value && g_regex_match(*cache, value, 0, &info) ? g_steal_pointer(&info) : NULL;
}

char *ls_header_media_type(const char *content_type)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) info =
        match(&regex, "^\\s*+([a-z0-9.+_-]{1,64}/[a-z0-9.+_-]{1,128})", content_type);
    g_autofree char *type = info ? g_match_info_fetch(info, 1) : NULL;
    return type ? g_ascii_strdown(type, -1) : NULL;
}

char *ls_header_charset(const char *content_type)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) info =
        match(&regex, ";\\s*+charset\\s*+=\\s*+[\"']?([a-z0-9.:_-]{1,64})", content_type);
    return info ? g_match_info_fetch(info, 1) : NULL;
}

char *ls_header_refresh(const char *refresh, guint *seconds)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) info = match(&regex,
                                       "^\\s*+[0-9.]++(?=[;,\\s])\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+"
                                       "(?|'([^']++)|\"([^\"]++)|([^'\"].*+))",
                                       refresh);
    if (!info)
        return NULL;
    guint64 delay = g_ascii_strtoull(refresh, NULL, 10);
    *seconds = (guint)MIN(delay, G_MAXUINT);
    return g_match_info_fetch(info, 1);
}

bool ls_header_has_unknown_coding(const char *content_encoding)
{
    static GRegex *regex;
    g_autoptr(GMatchInfo) info = match(
        &regex, "(?:^|,)\\s*+(?!(?:(?:x-)?gzip|deflate|br|zstd|identity)\\s*+(?:,|$))[^,]", content_encoding);
    return info != NULL;
}
