/* Which of some given links a search finds. They are folded from the ledger and matched here, so it needs no
 * searcher, and a further search over the same links costs no further reading. */
#pragma once

#include "common/db.h"
#include "query/search/term.h"
#include "subjects/tags/renames.h"

/* An entry as its events make it. */
typedef struct {
    GPtrArray *histories;   /* of its links and their annotations, each in fold order */
    GPtrArray *links;       /* those that are saved, the oldest first */
    GPtrArray *searchables; /* theirs, and those of the annotations */
    const LsTagRenames *renames;
} LsFoldedEntry;

void ls_folded_entry_free(LsFoldedEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsFoldedEntry, ls_folded_entry_free)

/* Keeps @histories alive; @renames, which may be NULL, must last. */
LsFoldedEntry *ls_folded_entry_new(GPtrArray *histories, const LsTagRenames *renames);

/* The same links and annotations as they were before @event was applied. What has been undone since
 * counts as never having happened. */
LsFoldedEntry *ls_folded_entry_before(const LsFoldedEntry *entry, const LsEvent *event);

bool ls_folded_entry_matches(const LsFoldedEntry *entry, const LsTerm *term);

/* Whether pages' texts must be at hand to match @term. */
bool ls_sieve_needs_texts(const LsTerm *term);

/* @asked are those of the ids that belong to @entry. */
typedef bool (*LsEntryVisitor)(const LsFoldedEntry *entry, const GPtrArray *asked, void *data,
                               GError **error);

/* Visits the entry of each of @subject_ids, once. They are ids of links or annotations, each there once; any
 * other is passed over. Only a few entries are in memory at a time. */
bool ls_sieve_visit(LsDb *db, const GPtrArray *subject_ids, bool with_texts, const LsTagRenames *renames,
                    LsEntryVisitor visit, void *data, GError **error);

/* The set of those of such @subject_ids whose entries @term, from ls_find_present_term(), finds now. Its keys
 * are borrowed from them. */
GHashTable *ls_sieve(LsDb *db, const LsTerm *term, const GPtrArray *subject_ids, GError **error);
