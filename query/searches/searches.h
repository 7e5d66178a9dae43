/* Saved searches, as the database has them. */
#pragma once

#include "query/links.h"
#include "query/searches/tree.h"

/* All of them, arranged. */
json_t *ls_searches_load(LsDb *db, GError **error);

/* The queries of rules and webhooks, for ls_searches_check_change(). */
json_t *ls_searches_load_uses(LsDb *db, GError **error);

/* Reads @text with its saved: terms filled in. Without one it asks the database nothing. */
LsTerm *ls_searches_read_query(LsDb *db, const char *text, GError **error);

/* What the API shows of them all. @with_counts adds to each a "count", or null and the "problem". */
json_t *ls_searches_list(LsDb *db, bool with_counts, GError **error);

/* The Atom feed of the search whose key is @key, to be served at @self under @base_url. */
GString *ls_searches_feed(LsDb *db, const char *key, const char *base_url, const char *self, GError **error);
