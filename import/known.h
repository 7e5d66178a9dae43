/* What the library already holds of a batch of links. */
#pragma once

#include "common/db.h"
#include "common/id.h"

typedef struct {
    gint64 saved_at;
    bool has_text;
    GHashTable *annotations; /* or NULL */
    const char *note_text;   /* NULL unless it is a note */
} LsKnownLink;

typedef struct LsKnown LsKnown;

/* @digest is that of the file. */
LsKnown *ls_known_load(LsDb *db, const GPtrArray *subject_ids, const char *digest, GError **error);
void ls_known_free(LsKnown *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsKnown, ls_known_free)

/* NULL if the library has no such link. */
const LsKnownLink *ls_known_link(const LsKnown *known, const char *subject_id);

/* The subject id of the annotation that says this, or NULL. @link may be NULL. */
const char *ls_known_annotation(const LsKnownLink *link, const char *quote, const char *note);

/* The event id for saving @content to a link, and whether the ledger has that already. It is the same every
 * time, until the link is forgotten or the import that used it is withdrawn. */
bool ls_known_save_id(const LsKnown *known, const char *subject_id, const char *content, LsUuid *id);

/* Whether an import of this very file wrote the save @id. */
bool ls_known_is_of_this_file(const LsKnown *known, const char *id);

/* The import that wrote the save @id, or NULL if it or another that stands was of this very file. */
const char *ls_known_other_import(const LsKnown *known, const char *id);
