/* The rules that give a fetch its outcome, and a failed one its next try. No network, no clock. */
#pragma once

#include "reader/reading.h"

#define LS_REDIRECTS_TO_INDEX "the site now redirects to a front page or a section"

/* What an HTTP status other than a success or a redirect means for the link. */
LsReading *ls_verdict_on_status(guint status);

/* Takes @reading, which @link's URL led to at @final_url, and returns it or a worse one in its place. Sets
 * @same_page if the link has proved to be the page at @final_url. */
LsReading *ls_verdict_on_landing(LsReading *reading, const LsLink *link, const char *final_url,
                                 bool *same_page);

/* Takes @article, whose parts have been joined. @problem says why one is missing, or is NULL. */
LsReading *ls_verdict_on_whole(LsArticle *article, const char *problem);

typedef struct {
    GTimeSpan first;   /* the delay after the first failure; each later one is twice the last */
    GTimeSpan give_up; /* from the first failure */
} LsRetryRules;

/* How long to wait after a passing failure at @now, at least @asked; negative to give up. @luck, from 0 to 1,
 * spreads out links that failed together. */
GTimeSpan ls_retry_delay(const LsRetryRules *rules, const LsWork *work, gint64 now, GTimeSpan asked,
                         double luck);
