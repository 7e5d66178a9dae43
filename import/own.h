/* The rows that are notes or uploaded files. */
#pragma once

#include "import/entry.h"

/* Sets the subject id of such an @entry, or refuses its row. */
void ls_import_identify_own(LsImportEntry *entry);

/* The event that saves it. @save has all that it shares with a link. */
LsEvent *ls_import_save_own(const LsImportEntry *entry, LsDraft draft, const Ls__LinkAdded *save,
                            GError **error);
