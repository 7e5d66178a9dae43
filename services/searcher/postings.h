/* Which tokens stand where: a table of FTS5 that holds no text. It is only added to. What a row stands for,
 * and whether it still counts, is in items.h. */
#pragma once

#include "services/searcher/vocabulary.h"
#include "subjects/words/searchable.h"

/* A row also has this and the first two bytes, once, of each word that begins with two ASCII characters.
 * Merging the rows of all those words for each keystroke would take too long. */
#define LS_MARK_START "^"

typedef struct LsPostings LsPostings;

/* Before anything else touches the table. */
LsPostings *ls_postings_attach(LsStore *store);

/* Adds a row with the text of the page if @page, and else with all the rest. Returns how many tokens it has.
 */
guint ls_postings_add(LsPostings *postings, LsVocabulary *vocabulary, guint32 row,
                      const LsSearchable *searchable, bool page);

/* @counts says how often it stands in each LsField. */
typedef void (*LsPostingVisitor)(guint32 row, const guint *counts, void *data);

/* Visits the rows that have @tokens one after another. With @prefix, the last need only begin a token. */
void ls_postings_walk(LsPostings *postings, const char *const *tokens, guint count, bool prefix,
                      LsPostingVisitor visit, void *data);

/* Visits the rows in which two tokens stand close together, without counts. */
void ls_postings_walk_near(LsPostings *postings, const char *left, const char *right, LsPostingVisitor visit,
                           void *data);
