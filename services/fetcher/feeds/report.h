/* What a poll has to tell the log, which is mostly nothing. */
#pragma once

#include "common/db.h"
#include "services/fetcher/feeds/download.h"

/* A feed's row. Times may be LS_TIME_NONE. */
typedef struct {
    const char *id;
    const char *address;
    const char *basis;
    const char *basis_correlation;
    const char *last_poll; /* or NULL */
    const char *salt;
    const char *title;
    const char *site_url;
    const char *etag;
    const char *last_modified;
    const char *problem; /* or NULL */
    char **tags;
    bool save;
    gint64 changed_at, started_at, described_at, failing_since, retry_at, last_item_at;
    PGresult *row;
} LsFeed;

/* Fails with LS_ERROR_NOT_FOUND if the user does not follow it. @id must last as long as @feed. */
bool ls_feed_load(LsFeed *feed, LsDb *db, const char *id, GError **error);
void ls_feed_clear(LsFeed *feed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsFeed, ls_feed_clear)

/* A feed_item.found for each item of @read that is new, the oldest first. */
GPtrArray *ls_report_items(const LsFeed *feed, const LsSyndication *read, LsDb *db, LsLane lane,
                           GError **error);

/* A feed.polled, or NULL if @download says nothing of the feed that is worth one. */
LsEvent *ls_report_poll(const LsFeed *feed, const LsFeedDownload *download, bool found_items, LsLane lane);
