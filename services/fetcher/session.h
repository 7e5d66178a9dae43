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

void ls_session_free(LsSession *session);
