/* The rest of a line of our own export: what was fetched and made of it, so that neither is done again. */
#pragma once

#include "services/ingest/import/entry.h"

/* A link that has its text already keeps it. */
bool ls_import_restores_page(const LsImportEntry *entry);

void ls_import_restore(LsImportEntry *entry, LsOutbox *outbox);
