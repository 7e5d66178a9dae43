/* The types of the events about tags themselves. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_tag_renamed;
extern const LsEventType ls_tag_rename_undone;
extern const LsEventType ls_tag_created;
extern const LsEventType ls_tag_deleted;

/* All renames are about this one subject. */
#define LS_TAGS_SUBJECT_ID "tags:aliases"
