#include "services/connector/calendar/address.h"

#include "common/id.h"
#include "common/text.h"
#include "subjects/calendar/changes.h"

#include <string.h>

#define ID_DIGITS 16
#define SHORTEST_KEY 12
#define SHORTEST_PASSWORD 8
#define URI_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_HAS_PASSWORD)

/* Unlike "public-calendars". */
static bool looks_like_key(const char *word)
{
    return strlen(word) >= SHORTEST_KEY && word[strspn(word, "abcdefghijklmnopqrstuvwxyz-_")];
}

static char **list_secrets(GUri *uri, const char *rest)
{
    g_autoptr(GStrvBuilder) secrets = g_strv_builder_new();
    g_autofree char *whole = g_strconcat(g_uri_get_host(uri), rest, NULL);
    if (strlen(rest) > 1)
        g_strv_builder_add(secrets, whole);
    if (strlen(rest) >= SHORTEST_KEY)
        g_strv_builder_add(secrets, rest);
    g_auto(GStrv) words = g_strsplit_set(rest, "/?&=.", -1);
    for (char **word = words; *word; word++)
        if (looks_like_key(*word))
            g_strv_builder_add(secrets, *word);
    if (strlen(ls_text_or(g_uri_get_password(uri), "")) >= SHORTEST_PASSWORD)
        g_strv_builder_add(secrets, g_uri_get_password(uri));
    return g_strv_builder_end(secrets);
}

LsCalendarAddress ls_calendar_address_parse(const char *text)
{
    bool is_webcal = g_ascii_strncasecmp(text, "webcal", strlen("webcal")) == 0;
    LsCalendarAddress address = { is_webcal ? g_strconcat("https", strchr(text, ':'), NULL)
                                            : g_strdup(text) };
    g_autoptr(GUri) uri = g_uri_parse(address.url, URI_FLAGS, NULL);
    const char *query = g_uri_get_query(uri);
    g_autofree char *rest = g_strconcat(g_uri_get_path(uri), query ? "?" : NULL, query, NULL);
    address.secrets = list_secrets(uri, rest);
    /* Without the password, which could be guessed from a digest. */
    g_autofree char *key = g_strdup_printf("%s@%s:%d%s", ls_text_or(g_uri_get_user(uri), ""),
                                           g_uri_get_host(uri), g_uri_get_port(uri), rest);
    address.id = g_strdup_printf(LS_FEED_PREFIX "%.*s", ID_DIGITS, ls_digest(key, strlen(key)).text);
    return address;
}

void ls_calendar_address_clear(LsCalendarAddress *address)
{
    g_free(address->url);
    g_free(address->id);
    g_strfreev(address->secrets);
}

bool ls_calendar_may_redirect(const char *from, const char *to)
{
    g_autoptr(GUri) a = g_uri_parse(from, URI_FLAGS, NULL);
    g_autoptr(GUri) b = g_uri_parse(to, URI_FLAGS, NULL);
    if (!a || !b || !g_uri_get_host(b))
        return false;
    return g_str_equal(g_uri_get_scheme(b), "https") ||
           (g_str_equal(g_uri_get_scheme(b), "http") && g_str_equal(g_uri_get_scheme(a), "http") &&
            g_ascii_strcasecmp(g_uri_get_host(a), g_uri_get_host(b)) == 0 &&
            g_uri_get_port(a) == g_uri_get_port(b));
}
