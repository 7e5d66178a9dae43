/* One link's fetch: its chain of redirects, each request in its host's turn, and then the reading. */
#pragma once

#include "reader/reading.h"
#include "services/fetcher/session.h"

#define LS_FETCH_MAX_REDIRECTS 10

typedef struct {
    LsReading *reading;    /* with final_url, http_status and media_type filled in as far as known */
    GTimeSpan retry_after; /* the pause that the last host asked for, or 0 */
    GTimeSpan own_rest;    /* the pause that the link's own host is in, or 0 */
    bool redirected;
    bool unreachable;           /* no answer came, for a reason that may pass */
    const LsDocument *document; /* that the reading was made from, or NULL */
    bool cut;                   /* that is only its start */
    const GString *picture;     /* what ls_fetch_picture() downloaded, if the reading has no error */

    const LsTarget *target;   /* of the last request, or NULL */
    const LsTarget *moved_to; /* of a feed: as far as permanent redirects alone have led, or NULL */
    LsValidators validators;  /* of a feed */
} LsFetchResult;

/* @result is valid during the call, which may take the reading's article for its own. */
typedef void (*LsFetchDone)(const LsFetchResult *result, void *data);

/* A download has ended, and is about to be read. A page that leads on to another makes this come again. */
typedef void (*LsFetchDownloaded)(void *data);

/* Reads the settings. Call it once. */
void ls_fetch_init(void);

/* Calls @done once, perhaps before it returns. @link must last until then. @downloaded may be NULL. */
void ls_fetch(const LsLink *link, LsLane lane, LsFetchDownloaded downloaded, LsFetchDone done, void *data);

/* The same for a page at @url that the link's own has led to. Where it lands is not judged. */
void ls_fetch_further(const LsLink *link, const char *url, LsLane lane, LsFetchDone done, void *data);

/* The same for a picture on the link's page, which gives way to every page and is not read. */
void ls_fetch_picture(const LsLink *link, const char *url, LsLane lane, LsFetchDone done, void *data);

/* The same for the feed at the link's address, which is not read either. With neither an error nor a
 * document, it is still as @known. The strings of that must last too. */
void ls_fetch_feed(const LsLink *link, const LsValidators *known, LsLane lane, LsFetchDone done, void *data);
