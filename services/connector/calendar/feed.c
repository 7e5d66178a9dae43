#include "services/connector/calendar/feed.h"

#include "common/config.h"
#include "common/text.h"
#include "reader/calendar.h"
#include "services/connector/calendar/address.h"
#include "services/connector/calendar/download.h"
#include "subjects/any/span.h"
#include "subjects/calendar/changes.h"

/* More changes than this hold up nothing that is happening now. */
#define MAX_LIVE_EVENTS 100

typedef struct {
    LsSource source;
    LsCalendarAddress address;
    const GPtrArray *all_ids;
    /* The listing is compared with the ledger in every round, since that can change while the calendar does
     * not. */
    LsListing *listing;
    LsDownload listed; /* without its body */
    bool has_polled;
} Feed;

static bool refresh(Feed *feed, GTimeSpan *pause, GError **error)
{
    LsCalendarWindow window = ls_calendar_window(g_get_real_time());
    bool is_current = feed->listing && feed->listing->window.until == window.until;
    g_auto(LsDownload) download = { 0 };
    bool downloaded =
        ls_calendar_download(feed->address.url, is_current ? &feed->listed : NULL, &download, error);
    *pause = download.pause;
    if (!download.body)
        return downloaded;
    LsListing *listing =
        ls_calendar_read(download.body, window, (const char *const *)feed->address.secrets, error);
    if (!listing)
        return false;
    ls_listing_free(feed->listing);
    ls_download_clear(&feed->listed);
    feed->listing = listing;
    feed->listed = (LsDownload){ NULL, g_steal_pointer(&download.etag), g_steal_pointer(&download.modified) };
    return true;
}

static char *note_on(const LsListing *listing)
{
    if (listing->warnings->len == 0)
        return NULL;
    const char *first = listing->warnings->pdata[0];
    return listing->unread > 1 ? g_strdup_printf("%s; %u events were left out in all", first, listing->unread)
                               : g_strdup(first);
}

/* Told what lies in forgotten spans, the comparison lets search find a later occurrence in their place, and
 * removes what was moved there. */
static bool note_forgotten_spans(LsDb *db, const LsCalendarNews *news, guint *changes, GError **error)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    if (!ls_calendar_changes_add(events, news, &(LsCalendarTally){ 0 }, error))
        return false;
    *changes = events->len;
    for (guint i = 0; i < events->len; i++)
        g_hash_table_add(news->passed_over, g_strdup(((LsEvent *)events->pdata[i])->subject_id));
    if (!ls_spans_drop_forgotten(db, events, error))
        return false;
    for (guint i = 0; i < events->len; i++)
        g_hash_table_remove(news->passed_over, ((LsEvent *)events->pdata[i])->subject_id);
    return true;
}

/* What a calendar lists at first is an import. If that was nothing, the ledger has no sign of the poll. */
static bool is_first_poll(const Feed *feed, const LsKnownAppointments *known)
{
    for (guint i = 0; !feed->has_polled && i < known->appointments->len; i++)
        if (g_str_equal(g_array_index(known->appointments, LsKnownAppointment, i).calendar_id,
                        feed->address.id))
            return false;
    return !feed->has_polled;
}

static bool poll_feed(LsRound *round, GError **error)
{
    Feed *feed = (Feed *)round->source;
    g_auto(LsKnownAppointments) known = ls_known_appointments_new();
    if (!refresh(feed, &round->pause, error) || !ls_known_appointments_load(&known, round->db, error) ||
        !ls_known_appointments_load_forgotten(&known, round->db, error))
        return false;
    round->note = note_on(feed->listing);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    LsUuid correlation_id = ls_uuid_new();
    g_autoptr(GHashTable) passed_over = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LsCalendarNews news = { .listing = feed->listing,
                            .known = &known,
                            .feed_id = feed->address.id,
                            .feed_ids = (const char *const *)feed->all_ids->pdata,
                            .draft = { .source = "calendar", .correlation_id = correlation_id.text },
                            .now = g_get_real_time(),
                            .zone = zone,
                            .passed_over = passed_over };
    guint changes = 0;
    if (!note_forgotten_spans(round->db, &news, &changes, error))
        return false;
    news.draft.lane = changes > MAX_LIVE_EVENTS || is_first_poll(feed, &known) ? LS_LANE_BULK : LS_LANE_LIVE;
    feed->has_polled = true;
    return changes == 0 || ls_calendar_changes_add(round->events, &news, &(LsCalendarTally){ 0 }, error);
}

static char *check_feed(LsSource *source, GError **error)
{
    Feed *feed = (Feed *)source;
    if (!refresh(feed, &(GTimeSpan){ 0 }, error))
        return NULL;
    guint count = feed->listing->appointments->len;
    g_autofree char *name = ls_text_printable(ls_text_or(feed->listing->name, "a calendar without a name"));
    g_autofree char *note = note_on(feed->listing);
    return g_strdup_printf("%u appointment%s in %s%s%s", count, count == 1 ? "" : "s", name, note ? "; " : "",
                           ls_text_or(note, ""));
}

void ls_calendar_sources_add(GPtrArray *sources)
{
    static GPtrArray *ids;
    ids = g_ptr_array_new();
    g_auto(GStrv) addresses = g_strsplit(ls_text_or(ls_setting("LIFESTREAM_CALENDARS"), ""), ",", -1);
    for (char **address = addresses; *address; address++) {
        if (!*g_strstrip(*address))
            continue;
        Feed *feed = g_new(Feed, 1);
        *feed = (Feed){ { g_strdup_printf("calendar-%u", ids->len + 1), .poll = poll_feed,
                          .check_alone = check_feed },
                        ls_calendar_address_parse(*address),
                        ids };
        g_ptr_array_add(ids, feed->address.id);
        g_ptr_array_add(sources, feed);
    }
    g_ptr_array_add(ids, NULL);
}
