/* From an address to the feed that it leads to, by redirects or by way of a page. */
#pragma once

#include "common/id.h"
#include "reader/feed/client.h"

/* By what a feed that has not changed is known without reading it. */
typedef struct {
    char *etag;          /* or NULL */
    char *last_modified; /* or NULL */
    LsDigest digest;     /* of its bytes, for sites that answer in full each time; or empty */
} LsFeedVersion;

void ls_feed_version_clear(LsFeedVersion *version);

typedef struct {
    char *problem;       /* NULL if it went well */
    guint status;        /* of the last response, or 0 */
    bool passing;        /* the problem may go away of itself */
    GTimeSpan asked;     /* the pause that the site wants, or 0 */
    LsSyndication *feed; /* NULL if it has not changed */
    char *moved_to;      /* where it is to be polled from now on, or NULL */
    LsFeedVersion version;
} LsFeedDownload;

void ls_feed_download_free(LsFeedDownload *download);

/* Takes @download. */
typedef void (*LsFeedDownloaded)(LsFeedDownload *download, void *data);

/* Calls @done later. If a page is at @address, its feed is sought only if @may_seek: a feed that was read
 * before must not move because its site shows an apology for an hour. The arguments are copied. */
void ls_feed_download(const char *address, const LsFeedVersion *known, bool may_seek, LsLane lane,
                      LsFeedDownloaded done, void *data);
