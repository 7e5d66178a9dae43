/* What a provider's HTTP reply means. Statuses alone do not say: a wrong key may be a 400, an empty
 * quota a 429, and any error a 200. */
#pragma once

#include "services/enricher/model/answer.h"

#include <stdbool.h>

typedef enum {
    LS_REPLY_ANSWERED,

    /* About this page. */
    LS_REPLY_BAD_ANSWER,  /* asking again may help */
    LS_REPLY_OUT_OF_ROOM, /* a bad answer, because reasoning used up the token cap */
    LS_REPLY_TOO_LONG,    /* the prompt is, or the cap, or the two together */
    LS_REPLY_TOKEN_FIELD, /* the cap has its other name here */
    LS_REPLY_REJECTED,    /* the request was, perhaps for its response_format */
    LS_REPLY_WITHHELD,    /* by a content filter */

    /* About every page: these mean waiting. */
    LS_REPLY_BROKE, /* an outage, unless it is this page that breaks the server */
    LS_REPLY_AWAY,
    LS_REPLY_RATE_LIMITED,
    LS_REPLY_NO_QUOTA,
    LS_REPLY_WRONG_KEY,
    LS_REPLY_NOT_FOUND, /* the model or the URL */
} LsReplyKind;

typedef struct {
    LsReplyKind kind;
    LsAnswer *answer;      /* if there is one, */
    char *reason;          /* and if not, why: one printable line without the key */
    GTimeSpan retry_after; /* 0 if the provider did not say */
} LsReply;

/* The model answered, but not as it was asked to. */
static inline bool ls_reply_is_bad_answer(const LsReply *reply)
{
    return reply->kind == LS_REPLY_BAD_ANSWER || reply->kind == LS_REPLY_OUT_OF_ROOM;
}

static inline bool ls_reply_means_waiting(const LsReply *reply)
{
    return reply->kind >= LS_REPLY_BROKE;
}

/* @key may be NULL. */
LsReply ls_reply_read(long status, const char *body, const char *key);
void ls_reply_clear(LsReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsReply, ls_reply_clear)

/* From the values of the headers retry-after-ms and Retry-After, either of which may be NULL. */
GTimeSpan ls_reply_delay(const char *milliseconds, const char *seconds_or_date, gint64 now);
