/* Finding a search's terms in texts that are at hand, as the index finds them in all. */
#pragma once

#include "common/json.h"
#include "query/search/term.h"
#include "subjects/words/scan.h"

/* Where the words of @leaf end if they begin at @word, or NULL. */
const char *ls_match_at(const LsTerm *leaf, const LsWord *word, const char *const *language);

/* Whether @term holds for the entry made of @links, the oldest first, and @searchables: theirs, and those of
 * their annotations. */
bool ls_match_entry(const LsTerm *term, const GPtrArray *links, const GPtrArray *searchables);

/* Lets the leaves of @term find a tag by any of the names that it has had. */
void ls_match_aliases(const LsTerm *term, GTree *aliases);

/* Gives an entry of LS_DETAIL_TEXT its "marked_title" and "snippet", and takes the texts away. */
void ls_match_mark(const GPtrArray *sought, json_t *entry);

/* Gives @item, which has a "title", the same for the texts of @searchable. */
void ls_match_mark_texts(const GPtrArray *sought, const LsSearchable *searchable, json_t *item);
