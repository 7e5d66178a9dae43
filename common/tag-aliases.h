/* The map of renamed tags, from slug to LsTagAlias. It is kept flat, so that a reader needs one look-up. */
#pragma once

#include "common/event.h"

typedef struct {
    char *to_slug;
    char *to_name;
} LsTagAlias;

GTree *ls_tag_aliases_new(void);
void ls_tag_aliases_set(GTree *aliases, const char *slug, const char *to_slug, const char *to_name);

/* @events are in fold order. */
GTree *ls_tag_aliases_fold(const GPtrArray *events);
