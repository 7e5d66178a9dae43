/* What is polled: calendars and feeds, and lists of feeds. */
#include "reader/calendar.h"
#include "reader/calendar/expand.h"
#include "reader/feed/client.h"
#include "reader/feed/parse.h"
#include "tests/fuzz/targets.h"

/* Both sides of the socket: what the child makes of a text, and the parent of any answer. */
void fuzz_calendar(const char *bytes, size_t length)
{
    LsCalendarWindow window = ls_calendar_window(1773576000 * G_TIME_SPAN_SECOND);
    g_autoptr(GBytes) answer = ls_calendar_expand(bytes, window);
    g_autoptr(GError) error = NULL;
    g_autoptr(LsListing) listing = ls_calendar_unpack(answer, window, NULL, &error);
    g_assert(listing || !strstr(error->message, "made no sense"));
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_listing_free(ls_calendar_unpack(forged, window, NULL, NULL));
}

/* XML, JSON Feed and pages, and again both sides. */
void fuzz_feed(const char *bytes, size_t length)
{
    g_autoptr(GBytes) answer =
        ls_syndication_parse(&(LsDocument){ bytes, length, "http://me:pw@a.example/b?c" });
    g_autoptr(GError) error = NULL;
    g_autoptr(LsSyndication) feed = ls_syndication_unpack(answer, &error);
    g_assert(feed || !strstr(error->message, "made no sense"));
    for (guint i = 0; feed && i < feed->items->len; i++) {
        const LsSyndicatedItem *item = &g_array_index(feed->items, LsSyndicatedItem, i);
        g_assert(g_str_has_prefix(item->url, "http"));
        assert_text(item->title);
        assert_text(item->summary);
    }
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_syndication_free(ls_syndication_unpack(forged, NULL));
}

void fuzz_opml(const char *bytes, size_t length)
{
    g_autoptr(GBytes) answer = ls_opml_parse(&(LsDocument){ bytes, length });
    g_autoptr(GError) error = NULL;
    g_autoptr(LsOpml) opml = ls_opml_unpack(answer, &error);
    g_assert(opml || !strstr(error->message, "made no sense"));
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_opml_free(ls_opml_unpack(forged, NULL));
}
