/* What the user might do about their tags. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

/* Pairs of tags that seem to be one, as {"from", "to"}; each is as ls_tags_list() gives it. No tag is on both
 * sides, so they can be merged in any order. */
json_t *ls_tags_merges(LsDb *db, GError **error);

/* The user's tags that come nearest to a link, and that its entry does not show, as {"name"}, the best first.
 * The enricher knows them, so this blocks, and there are none while it is away. */
json_t *ls_tags_suggested(LsDb *db, LsStream *stream, const char *subject_id, GError **error);
