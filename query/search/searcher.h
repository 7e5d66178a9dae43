/* Asking the searcher. A request has a "term", and an "offset" and a "limit".
 *
 * An exact one may have "ranked", "by_change", "ascending", and "after_time" with "after_id". It is answered
 * with
 * {"count", "ids", "more", "last_time"}.
 *
 * One with "forgiving" may have "kinds", and "like", a link whose meaning is sought. It is answered with
 * {"found": [{"kind", "id", "exact"}], "more", "corrections", "also_sought"}.
 *
 * One with "texts" and the ids of "links" is answered with {"nearness": [{"score", "nearest"}]}, an
 * LsNearness for each text, or for none if there is no model. */
#pragma once

#include "common/stream.h"
#include "query/search/term.h"

#define LS_SEARCH_SUBJECT "lifestream.search"

/* How long a search waits for the index to have every write that came before it. */
#define LS_SEARCH_PATIENCE (5 * G_TIME_SPAN_SECOND)

/* Once in a process, before anything searches. */
void ls_searcher_use(LsStream *stream);

/* Takes @request. Blocks, and fails with LS_ERROR_TRANSIENT. */
json_t *ls_searcher_ask(const LsTerm *term, json_t *request, GError **error);
