/* What one visit says about whether a link has died. No network, no clock. */
#pragma once

#include "services/fetcher/fetch.h"

typedef enum {
    LS_SIGN_THERE,   /* the page is there */
    LS_SIGN_GONE,    /* the site says that it is not, or has put something else in its place */
    LS_SIGN_GUARDED, /* the site answers, but does not let us see */
    LS_SIGN_SILENT,  /* nothing answers, or only with a fault: the site, or our own network */
    LS_SIGN_NONE,    /* we did not get to ask */
} LsSign;

/* @shown is the page that @link shows, with its text, or NULL. @reason lasts as long as @result does. */
LsSign ls_sign_of(const LsLink *link, const Ls__ContentFetched *shown, const LsFetchResult *result,
                  const char **reason);

/* Silence is death only once it has lasted for @patience. */
LsLife ls_life_after(const LsLink *link, LsSign sign, gint64 now, GTimeSpan patience);
