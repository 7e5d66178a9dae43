/* The rest of a line of our own export: what the user did to the link, and what was fetched and made of it,
 * so that neither is done again. */
#pragma once

#include "import/entry.h"

/* A link that has its text already keeps it. */
bool ls_import_restores_page(const LsImportEntry *entry);

void ls_import_restore(LsImportEntry *entry, LsOutbox *outbox);

/* Adds the line's renames of tags, but none that could change a tag which the library has. @count is how many
 * the import has met. */
bool ls_import_restore_renames(LsImportEntry *entry, guint *count, LsDb *db, LsOutbox *outbox,
                               GError **error);
