/* What the enricher reads from PostgreSQL. The queries are short, so they may run on the main loop. */
#pragma once

#include "common/db.h"
#include "services/enricher/model/answer.h"
#include "services/enricher/vocabulary.h"

/* What the library knows of @keys, with the tags that the user took off @link barred. */
LsVocabulary *ls_library_vocabulary(LsDb *db, const LsLink *link, const GPtrArray *keys, GError **error);

/* The tags to offer a model, for a page whose own words give @keys: the user's that it names, then their
 * @nearest, and none that only the built-in enricher made. */
GPtrArray *ls_library_offer(LsDb *db, const LsLink *link, const GPtrArray *nearest, const GPtrArray *keys,
                            GError **error);

/* Sets @answer to what @model has said of this input before, if anything. */
bool ls_library_find_answer(LsDb *db, const char *input_hash, const char *model, LsAnswer **answer,
                            GError **error);

/* Whether another live save is ahead of @link in the model's queue. */
bool ls_library_has_backlog(LsDb *db, const LsLink *link, bool *has_backlog, GError **error);
