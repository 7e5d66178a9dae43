/* What tags have been renamed to.
 *
 * A rename moves the uses that exist, and the user may then give the old name again. So a link stores each
 * tag under an identity: its slug, followed by "_" and a number if the slug had been renamed away so many
 * times before. No slug has a "_". A new rename changes what identities show as, and never a link's
 * identities. */
#pragma once

#include "common/db.h"
#include "common/event.h"
#include "subjects/tags/events.h"

typedef struct LsTagRenames LsTagRenames;

/* Folds the events of LS_TAGS_SUBJECT_ID, in any order. Where these functions take an LsTagRenames, NULL is
 * one without renames. */
LsTagRenames *ls_tag_renames_fold(const GPtrArray *events);
LsTagRenames *ls_tag_renames_load(LsDb *db, gint64 as_of, GError **error);
void ls_tag_renames_free(LsTagRenames *renames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTagRenames, ls_tag_renames_free)

/* The identity of @slug when it is given at @time. A machine's still follows the renames before that, unless
 * one has since brought the name back. */
char *ls_tag_identity(const LsTagRenames *renames, const char *slug, gint64 time, bool by_machine);

/* Whether @identity may show as anything but itself. */
bool ls_tag_identity_moves(const LsTagRenames *renames, const char *identity);

/* The slug that @identity showed as at @time. It points into @identity or @renames. */
const char *ls_tag_identity_at(const LsTagRenames *renames, const char *identity, gint64 time);

/* The last tag.renamed that has not been undone: from @slug, or from any if that is NULL. May be NULL. */
const LsEvent *ls_tag_renames_last(const LsTagRenames *renames, const char *slug);

/* The same for the one with the id @id. */
const LsEvent *ls_tag_renames_find(const LsTagRenames *renames, const char *id);

/* What an identity shows as in the end. */
typedef struct {
    char *given_as; /* its slug */
    char *to_slug;
    char *to_name;        /* NULL where each use keeps its own spelling */
    gint64 renamed_at;    /* when it left its slug, or LS_TIME_NONE */
    bool binds_machines;  /* a machine that gives the slug now gets this identity */
    bool sought_as_given; /* a search for the slug means this; only ls_tags_aliases() can tell */
} LsTagAlias;

/* A map from identity to LsTagAlias, with all the identities of every slug that a rename names. */
GTree *ls_tag_renames_aliases(const LsTagRenames *renames);

GTree *ls_tag_aliases_new(void);
void ls_tag_aliases_set(GTree *aliases, const char *identity, const LsTagAlias *alias);
