/* Importing an export of listens. */
#pragma once

#include "commands/outbox.h"

/* Sends the listens that the log lacks, and returns the report that openapi.yaml calls ListensImported. */
json_t *ls_listens_import(GMappedFile *file, const char *name, bool dry_run, LsDb *db, LsOutbox *outbox,
                          GError **error);

/* What the list of imports calls such a file. */
#define LS_LISTENS_FORMAT "listenbrainz"

/* Takes back the listens that an import added, once it has stopped. Returns counts. */
json_t *ls_listens_withdraw(LsDb *db, LsOutbox *outbox, const char *import_id, GError **error);
