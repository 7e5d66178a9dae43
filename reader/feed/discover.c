/* Where a page's feed may be, the likeliest place first. */
#include "extract/address.h"
#include "extract/html/entities.h"
#include "reader/feed/formats.h"
#include "reader/feed/values.h"

#include <string.h>

enum {
    MAX_LINKS = 1000 /* that look like feeds */
};

typedef enum {
    DECLARED,
    LINKED,
    OF_COMMENTS,
    NO_FEED,
} Sign;

static bool is_declared(const LsToken *token)
{
    if (!ls_token_says(token, LS_ATTR_REL, "alternate"))
        return token->tag == LS_TAG_LINK && ls_token_says(token, LS_ATTR_REL, "feed") &&
               token->values[LS_ATTR_REL].length == strlen("feed");
    if (ls_token_says(token, LS_ATTR_TYPE, "rss") || ls_token_says(token, LS_ATTR_TYPE, "atom") ||
        ls_token_says(token, LS_ATTR_TYPE, "feed"))
        return true;
    /* These types also announce a site's API and its metadata. */
    return (ls_token_says(token, LS_ATTR_TYPE, "/json") || ls_token_says(token, LS_ATTR_TYPE, "/xml") ||
            ls_token_says(token, LS_ATTR_TYPE, "/rdf")) &&
           !ls_token_says(token, LS_ATTR_TYPE, "oembed") && !ls_token_says(token, LS_ATTR_HREF, "wp-json");
}

static bool looks_like_feed(const char *url)
{
    static const char *const endings[] = { "/feed",    "/feed/",    "/rss",       "/rss/",
                                           "/atom",    ".rss",      ".atom",      "feed.xml",
                                           "rss.xml",  "atom.xml",  "/index.xml", "feed.json",
                                           "feed=rss", "feed=rss2", "feed=atom",  "format=rss" };
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(url, endings[i]))
            return true;
    return false;
}

static const char *site_of(GUri *address)
{
    const char *host = address ? g_uri_get_host(address) : "";
    return g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
}

/* A blogroll links to other people's feeds. */
static bool is_own(const char *url, const char *page_url)
{
    g_autoptr(GUri) link = ls_address_parse(NULL, url);
    g_autoptr(GUri) page = ls_address_parse(NULL, page_url);
    g_autofree char *below = g_strconcat(".", site_of(page), NULL);
    return g_str_equal(site_of(link), site_of(page)) || g_str_has_suffix(site_of(link), below);
}

static Sign sign_of(const LsToken *token, const char *url, const char *page_url)
{
    if (!is_declared(token) && !(token->tag == LS_TAG_A && is_own(url, page_url)))
        return NO_FEED;
    if (strstr(url, "/comments/") || ls_token_says(token, LS_ATTR_TITLE, "comments feed"))
        return OF_COMMENTS;
    return is_declared(token) ? DECLARED : LINKED;
}

/* Takes @url. */
static void offer(GPtrArray *candidates, char *url)
{
    if (url && candidates->len < LS_SYNDICATION_MAX_CANDIDATES &&
        !g_ptr_array_find_with_equal_func(candidates, url, g_str_equal, NULL))
        g_ptr_array_add(candidates, url);
    else
        g_free(url);
}

/* Returns whether there was any of HTML's own tags. */
static bool offer_with_sign(const char *text, const char *page_url, Sign sign, GPtrArray *candidates)
{
    g_autofree char *base = NULL;
    bool is_page = false;
    guint looked_at = 0;
    LsScanner scanner = { text, text + strlen(text) };
    for (LsToken token; ls_scan(&scanner, &token);) {
        is_page |= token.tag != LS_TAG_OTHER;
        if (!ls_token_has(&token, LS_ATTR_HREF) || looked_at == MAX_LINKS)
            continue;
        g_autofree char *href = ls_entities_decode(token.values[LS_ATTR_HREF]);
        if (token.tag != LS_TAG_BASE && !is_declared(&token) && !looks_like_feed(href))
            continue;
        looked_at++;
        g_autofree char *url = ls_feed_subscription(base ? base : page_url, href);
        if (token.tag == LS_TAG_BASE && !base)
            base = g_steal_pointer(&url);
        else if (url && sign_of(&token, url, page_url) == sign)
            offer(candidates, g_steal_pointer(&url));
    }
    return is_page;
}

/* Where WordPress, Jekyll, Hugo, Ghost and their like put it. */
static void offer_guesses(const char *page_url, GPtrArray *candidates)
{
    static const char *const usual[] = { "feed", "feed.xml", "index.xml", "rss.xml", "atom.xml" };
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        offer(candidates, ls_feed_address(page_url, usual[i]));
    g_autofree char *root = ls_feed_address(page_url, "/");
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        offer(candidates, ls_feed_address(root, usual[i]));
}

bool ls_feed_read_page(const char *text, const char *url, LsFound *found)
{
    if (!offer_with_sign(text, url, DECLARED, found->candidates))
        return false;
    bool declares = found->candidates->len > 0;
    offer_with_sign(text, url, LINKED, found->candidates);
    offer_with_sign(text, url, OF_COMMENTS, found->candidates);
    /* A link to "/rss" often leads to a page about feeds. */
    if (!declares)
        offer_guesses(url, found->candidates);
    return found->candidates->len > 0;
}
