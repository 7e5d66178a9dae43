#include "reader/feed/values.h"

#include "common/date.h"
#include "common/text.h"
#include "common/url.h"
#include "extract/html/entities.h"
#include "extract/meta/date.h"
#include "extract/text.h"
#include "reader/feed/answer.h"
#include "reader/feed/xml.h"

#define ELLIPSIS "…"

enum {
    LONGEST_DATE = 100,
    LONGEST_WORD = 30,
};

char *ls_feed_line(const char *text, size_t limit)
{
    g_autofree char *line = ls_text_line(text, 2 * limit);
    if (!line || strlen(line) <= limit)
        return g_steal_pointer(&line);
    line[ls_text_fit(line, limit - strlen(ELLIPSIS))] = '\0';
    char *space = strrchr(line, ' ');
    if (space && strlen(space) < LONGEST_WORD)
        *space = '\0';
    return g_strconcat(line, ELLIPSIS, NULL);
}

char *ls_feed_html_line(const char *html, size_t limit)
{
    if (!html)
        return NULL;
    g_autoptr(GString) shown = g_string_new(NULL);
    LsScanner scanner = { html, html + strlen(html) };
    for (LsToken token; ls_scan(&scanner, &token);) {
        ls_entities_append(shown, token.text);
        if (ls_tag_is_block(token.tag) || token.tag == LS_TAG_BR)
            g_string_append_c(shown, ' ');
    }
    return ls_feed_line(shown->str, limit);
}

char *ls_feed_loose_line(const char *text, size_t limit)
{
    if (!text)
        return NULL;
    if (strstr(text, "</") || strstr(text, "<br>") || strstr(text, "<br/>") || strstr(text, "<br />"))
        return ls_feed_html_line(text, limit);
    g_autoptr(GString) plain = g_string_new(NULL);
    ls_xml_unescape(plain, (LsSpan){ text, strlen(text) });
    return ls_feed_line(plain->str, limit);
}

char *ls_feed_address(const char *base, const char *reference)
{
    if (ls_is_empty(reference) || strlen(reference) > LS_SYNDICATION_MAX_URL)
        return NULL;
    g_autoptr(GString) meant = g_string_new(reference);
    g_string_replace(meant, "&amp;", "&", 0); /* escaped twice, or within CDATA */
    if (g_str_has_prefix(reference, "www."))
        g_string_prepend(meant, "https://");
    g_autofree char *url = ls_url_resolve(base, meant->str, NULL);
    g_autofree char *norm = url ? ls_url_normalize(url, NULL) : NULL;
    return norm && strlen(url) <= LS_SYNDICATION_MAX_URL ? g_steal_pointer(&url) : NULL;
}

char *ls_feed_subscription(const char *base, const char *reference)
{
    if (!reference || !g_str_has_prefix(reference, "feed:"))
        return ls_feed_address(base, reference);
    const char *rest = reference + strlen("feed:");
    g_autofree char *url = g_strconcat(*rest == '/' ? "http:" : "", rest, NULL);
    return ls_feed_address(NULL, url);
}

gint64 ls_feed_time(const char *text)
{
    if (!text || strlen(text) > LONGEST_DATE)
        return LS_TIME_NONE;
    /* RFC 822 says what these two mean here. */
    g_autoptr(GString) written = g_string_new(text);
    g_string_replace(written, " CST", " -0600", 1);
    if (g_str_has_suffix(text, " UT"))
        g_string_append_c(written, 'C');
    LsDate date = ls_date_read(written->str, LS_ORDER_UNKNOWN);
    if (date.outcome != LS_DATE_READ) {
        /* In another language, or with an unknown zone, the day is still of use. */
        g_autofree char *day = ls_date_find(text);
        date = ls_date_read(ls_text_or(day, "0"), LS_ORDER_UNKNOWN);
    }
    /* Programs write 1970 for a date that they lack. */
    return date.outcome == LS_DATE_READ && date.time > G_TIME_SPAN_DAY ? date.time : LS_TIME_NONE;
}
