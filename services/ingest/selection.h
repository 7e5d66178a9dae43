/* Which links a request means: a search `q`, a second one `within`, and any number of `tag`s. */
#pragma once

#include "query/links.h"
#include "services/ingest/request.h"

/* @query points into the request. */
bool ls_selection_from_query(const LsRequest *request, LsLinkQuery *query, GError **error);

/* The same from a body, where the tags are the array "tags". */
bool ls_selection_from_body(const json_t *body, LsLinkQuery *query, GError **error);

/* Whether it narrows the library at all. */
bool ls_selection_is_given(const LsLinkQuery *query);
