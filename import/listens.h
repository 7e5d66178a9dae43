/* Importing an export of listens. */
#pragma once

#include "commands/outbox.h"

/* Sends the listens that the log lacks, and returns the report that openapi.yaml calls ListensImported. */
json_t *ls_listens_import(GMappedFile *file, bool dry_run, LsDb *db, LsOutbox *outbox, GError **error);
