/* What one transaction does to the state tables, gathered so that each table is written once. */
#pragma once

#include "common/db.h"
#include "subjects/projection.h"

typedef struct LsChanges LsChanges;

/* @subjects, which is borrowed, names the folded subjects that the histories will be about. */
LsChanges *ls_changes_new(const GPtrArray *subjects);
void ls_changes_free(LsChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsChanges, ls_changes_free)

/* Links are folded with the renames of tags, so call this before any is. */
bool ls_changes_load_renames(LsChanges *changes, LsDb *db, GError **error);

/* In its place, if the renames themselves change from the events @before, which may be NULL, to @after. */
void ls_changes_set_renames(LsChanges *changes, const GPtrArray *before, const GPtrArray *after);

/* A folded subject's history grows from @before (NULL if it had none) to @after. Only the rows that
 * differ are written. Events may be abridged, if the ledger has @after by the time of ls_changes_store(). */
void ls_changes_refold(LsChanges *changes, const char *subject_id, const GPtrArray *before,
                       const GPtrArray *after);

/* An event of a subject that is not folded. It must outlive @changes. */
void ls_changes_apply(LsChanges *changes, const LsEvent *event);

/* Lends the changes to the tags' counts: as in LsProjection. */
GHashTable *ls_changes_tag_counts(LsChanges *changes);

bool ls_changes_store(LsChanges *changes, LsDb *db, GError **error);
