/* The requests of one chain of redirects, one after the other. They share cookies and a limit on time, and
 * both end with the session. */
#pragma once

#include "services/fetcher/body.h"
#include "services/fetcher/target.h"

typedef struct LsSession LsSession;

typedef enum {
    LS_BODY_WHOLE,
    LS_BODY_CUT,     /* only its start is here */
    LS_BODY_SKIPPED, /* of a kind that holds no text, so it was not downloaded */
} LsBodyState;

/* Valid until the session's next request. */
typedef struct {
    guint status;
    char *media_type; /* or NULL */
    char *charset;    /* or NULL */
    GTimeSpan retry_after;
    LsBody body;
    LsBodyState state;
} LsResponse;

/* Gets a response of any status, or else an error: LS_ERROR_TRANSIENT if it may pass, LS_ERROR_TOO_LARGE if
 * other downloads have taken the memory. It may free the session. */
typedef void (*LsResponded)(const LsResponse *response, const GError *error, void *data);

LsSession *ls_session_new(LsLane lane, LsResponded responded, void *data);

/* Follows no redirect. */
void ls_session_get(LsSession *session, const LsTarget *target);

/* The first header of that name in the last response, or NULL. Valid until the next call. */
const char *ls_session_header(LsSession *session, const char *name);

/* From now on a body of any type is downloaded, and cut at @limit bytes. */
void ls_session_want_file(LsSession *session, size_t limit);

/* The next request is for a picture on the page at @page_url, whose origin it names as a browser would. */
void ls_session_want_picture(LsSession *session, const LsTarget *picture, const char *page_url);

/* What a site said of the version that it last gave. Either may be NULL. */
typedef struct {
    const char *etag;
    const char *last_modified;
} LsValidators;

/* The next request is for a feed, which the site need not send again if it is still as @known. */
void ls_session_want_feed(LsSession *session, const LsValidators *known);

/* True, once, if the last request failed on a Content-Encoding that is none, such as aws-chunked. Later
 * requests then ask for no compression and take the body as it comes, as a browser would have. */
bool ls_session_stop_decoding(LsSession *session);

/* If the last request failed for want of a certificate that the site did not send, the address given for it.
 */
const char *ls_session_missing_issuer(const LsSession *session);

/* False if @file holds no certificate. Being added does not make one trusted. */
bool ls_session_add_issuer(LsSession *session, const GString *file);

void ls_session_free(LsSession *session);
