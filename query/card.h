/* A folded link as the row that sql/cards.sql would give for it, for ls_entry_merge(). */
#pragma once

#include "common/json.h"
#include "subjects/annotation/annotation.h"
#include "subjects/link/fields.h"

/* @aliases is the map of ls_tag_renames_aliases(). */
json_t *ls_card_new(const LsLink *link, GTree *aliases);

json_t *ls_card_field(const LsLink *link, const LsLinkField *field);

void ls_card_annotate(json_t *card, const char *subject_id, const LsAnnotation *annotation);
