/* What the library already holds of a batch of links. */
#pragma once

#include "common/db.h"
#include "common/id.h"
#include "common/json.h"

typedef struct {
    gint64 saved_at;
    bool has_text;
    json_t *annotations; /* an array of {"quote", "note"}, or null */
} LsKnownLink;

typedef struct LsKnown LsKnown;

LsKnown *ls_known_load(LsDb *db, const GPtrArray *subject_ids, GError **error);
void ls_known_free(LsKnown *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsKnown, ls_known_free)

/* NULL if the library has no such link. */
const LsKnownLink *ls_known_link(const LsKnown *known, const char *subject_id);

/* The event id for saving @content to a link, and whether the ledger has that already. It is the same every
 * time, until the link is forgotten or the import that used it is withdrawn. */
bool ls_known_save_id(const LsKnown *known, const char *subject_id, const char *content, LsUuid *id);
