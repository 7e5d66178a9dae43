/* What became of one document, as the payload of a content.fetched. */
#pragma once

#include "extract/article.h"
#include "subjects/link/link.h"

typedef struct {
    /* Ready to publish. The caller adds what only it knows (final_url, supplied, http_status) and keeps
     * any string that it puts here: freeing the reading frees none of them. */
    Ls__ContentFetched fetched;
    LsOutcome outcome;
    LsArticle *article; /* all that was read, also of a blocked page; NULL if nothing was */
    char *error;
    bool passing; /* it failed through no fault of the document, so it is worth another try */
} LsReading;

/* Takes @article. One that stands in the way of the page, or in its place, gives no title and no text. */
LsReading *ls_reading_from_article(LsArticle *article);

/* A reading with no content. @error may be NULL. */
LsReading *ls_reading_new(LsOutcome outcome, const char *error);

void ls_reading_free(LsReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsReading, ls_reading_free)
