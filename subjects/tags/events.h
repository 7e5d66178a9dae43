/* The types of the events about tags themselves. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_tag_renamed;
extern const LsEventType ls_tag_rename_undone;
extern const LsEventType ls_tag_created;
extern const LsEventType ls_tag_deleted;

/* Where the enricher answers {"subject_id"} with {"names"}: the user's tags that come nearest to that link.
 */
#define LS_SUGGESTIONS_SUBJECT "lifestream.suggest-tags"

/* All renames are about this one subject. */
#define LS_TAGS_SUBJECT_ID "tags:aliases"
