#include "services/fetcher/feeds/report.h"

#include "common/error.h"
#include "common/text.h"
#include "services/fetcher/feeds/pace.h"
#include "services/fetcher/feeds/send.h"
#include "services/fetcher/feeds/sift.h"
#include "subjects/feed/events.h"

/* A feed's events are folded anew with each, so a busy one must not get one for every poll. */
#define DESCRIBE_EVERY G_TIME_SPAN_DAY

bool ls_feed_load(LsFeed *feed, LsDb *db, const char *id, GError **error)
{
    PGresult *row = ls_db_run(db, "services/fetcher/feeds/sql/get-feed", LS_PARAMS(id), error);
    *feed = (LsFeed){ id, .row = row };
    if (PQntuples(row) == 0)
        return row && ls_fail(error, LS_ERROR_NOT_FOUND, "you follow no such feed");
    const char **texts[] = { &feed->address,       &feed->basis,  &feed->basis_correlation, &feed->last_poll,
                             &feed->salt,          &feed->title,  &feed->site_url,          &feed->etag,
                             &feed->last_modified, &feed->problem };
    gint64 *times[] = { &feed->changed_at,    &feed->started_at, &feed->described_at,
                        &feed->failing_since, &feed->retry_at,   &feed->last_item_at };
    int column = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = ls_db_text(row, 0, column++);
    feed->tags = ls_db_strings(row, 0, column++);
    feed->save = ls_db_bool(row, 0, column++);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        *times[i] = ls_db_time(row, 0, column++);
    /* A ledger that is being refilled may not have the items that are known. */
    return ls_db_bool(row, 0, column) || ls_fail(error, LS_ERROR_TRANSIENT, "the database is catching up");
}

void ls_feed_clear(LsFeed *feed)
{
    g_strfreev(feed->tags);
    PQclear(feed->row);
}

/* Items */

static GHashTable *find_known(LsDb *db, const GArray *sightings, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new(), links = g_ptr_array_new();
    for (guint i = 0; i < sightings->len; i++) {
        LsSighting *sighting = &g_array_index(sightings, LsSighting, i);
        for (guint k = 0; k < sighting->n_keys; k++)
            g_ptr_array_add(keys, sighting->keys[k].text);
        g_ptr_array_add(links, sighting->link_id.text);
    }
    g_autofree char *key_list = ls_db_list(keys), *link_list = ls_db_list(links);
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/fetcher/feeds/sql/find-known", LS_PARAMS(key_list, link_list), error);
    GHashTable *known = rows ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) : NULL;
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_insert(known, g_strdup(ls_db_text(rows, row, 0)),
                            g_memdup2(&(gint64){ ls_db_time(rows, row, 1) }, sizeof(gint64)));
    return known;
}

/* Each is the root of a trace of its own. Its id follows from its key, so two fetchers make one between them.
 */
static LsEvent *make_found(const LsFeed *feed, LsSighting *sighting, LsLane lane, GError **error)
{
    const LsSyndicatedItem *item = sighting->item;
    char *keys[LS_ITEM_MAX_KEYS];
    Ls__FeedItemFound found = LS__FEED_ITEM_FOUND__INIT;
    for (found.keys = keys; found.n_keys < sighting->n_keys; found.n_keys++)
        keys[found.n_keys] = sighting->keys[found.n_keys].text;
    bool is_dated = item->published != LS_TIME_NONE;
    Google__Protobuf__Timestamp published = ls_timestamp_from_time(is_dated ? item->published : 0);
    found.published = is_dated ? &published : NULL;
    found.feed_id = (char *)feed->id;
    found.url = (char *)item->url;
    found.link_id = sighting->link_id.text;
    found.title = (char *)item->title;
    found.summary = (char *)item->summary;
    found.author = (char *)item->author;
    found.state = (char *)sighting->state;
    if (g_str_equal(sighting->state, LS_ITEM_SAVING)) {
        found.tags = feed->tags;
        found.n_tags = g_strv_length(feed->tags);
    }
    LsUuid id = ls_uuid_derive("feed item", sighting->keys[0].text, NULL);
    const LsDraft draft = { &ls_feed_item_found, .id = id.text, .source = LS_FEEDS_SOURCE, .lane = lane };
    return ls_event_new(&draft, &found.base, error);
}

GPtrArray *ls_report_items(const LsFeed *feed, const LsSyndication *read, LsDb *db, LsLane lane,
                           GError **error)
{
    g_autoptr(GArray) sightings = ls_sightings_new(read->items, feed->salt);
    g_autoptr(GHashTable) known = find_known(db, sightings, error);
    if (!known)
        return NULL;
    ls_sightings_sift(sightings, &(LsSieve){ known, feed->started_at, feed->save });
    /* Only a backlog is bulk: a few new items must not wait behind an import. */
    if (feed->started_at != LS_TIME_NONE && sightings->len <= LS_BURST_ITEMS)
        lane = LS_LANE_LIVE;
    GPtrArray *events = ls_events_new();
    for (guint i = sightings->len; i-- > 0;) {
        g_autoptr(GError) refusal = NULL;
        LsEvent *found = make_found(feed, &g_array_index(sightings, LsSighting, i), lane, &refusal);
        if (found)
            g_ptr_array_add(events, found);
        else
            g_debug("an item of %s is left out: %s", feed->id, refusal->message);
    }
    return events;
}

/* The feed itself */

/* A reason such as a timeout's has figures that differ each time. */
static bool reads_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, G_CSET_DIGITS);
        b += strspn(b, G_CSET_DIGITS);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool is_worth_telling(const LsFeed *feed, const LsFeedDownload *download, bool found_items, gint64 now)
{
    /* A pause has to outlast a restart, unless it is over before the next poll could come. */
    if (download->problem)
        return !feed->problem || !reads_alike(feed->problem, download->problem) ||
               download->asked > G_TIME_SPAN_HOUR;
    if (feed->started_at == LS_TIME_NONE || feed->problem || download->moved_to)
        return true;
    return found_items && now - feed->described_at > DESCRIBE_EVERY;
}

/* Some feeds give their own address as their site's. */
static const char *site_of(const LsFeed *feed, const LsFeedDownload *download)
{
    g_autofree char *site = ls_feed_address_id(download->feed->site_url, NULL);
    g_autofree char *own = ls_feed_address_id(ls_text_or(download->moved_to, feed->address), NULL);
    return g_strcmp0(site, own) == 0 ? "" : download->feed->site_url;
}

LsEvent *ls_report_poll(const LsFeed *feed, const LsFeedDownload *download, bool found_items, LsLane lane)
{
    gint64 now = ls_time_stamp();
    if (!is_worth_telling(feed, download, found_items, now))
        return NULL;
    Google__Protobuf__Timestamp retry_at =
        ls_timestamp_from_time(now + MIN(download->asked, LS_PACE_LONGEST_PAUSE));
    Ls__FeedPolled polled = LS__FEED_POLLED__INIT;
    polled.basis = (char *)feed->basis;
    if (download->problem) {
        polled.problem = download->problem;
        polled.retry_at = download->asked > 0 ? &retry_at : NULL;
    } else {
        polled.address = (char *)ls_text_or(download->moved_to, "");
        polled.title = (char *)(download->feed ? download->feed->title : feed->title);
        polled.site_url = (char *)(download->feed ? site_of(feed, download) : feed->site_url);
        polled.etag = (char *)ls_text_or(download->version.etag, "");
        polled.last_modified = (char *)ls_text_or(download->version.last_modified, "");
    }
    LsUuid id = ls_uuid_derive("feed poll", ls_text_or(feed->last_poll, feed->basis),
                               download->problem ? "failed" : "read", NULL);
    /* Only the first poll is of the user's asking. */
    const LsDraft draft = { &ls_feed_polled,
                            .id = id.text,
                            .subject_id = feed->id,
                            .source = LS_FEEDS_SOURCE,
                            .correlation_id = feed->last_poll ? NULL : feed->basis_correlation,
                            .causation_id = feed->last_poll ? NULL : feed->basis,
                            .occurred_at = &now,
                            .received_at = MAX(now, feed->changed_at + 1),
                            .lane = lane };
    return ls_event_new(&draft, &polled.base, NULL);
}
