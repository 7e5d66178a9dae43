/* The events about imports themselves, by which one is found again and told to stop. */
#pragma once

#include "commands/outbox.h"

/* Adds an import.* event about @import_id. Takes @payload, which may be NULL. */
bool ls_import_log_add(LsOutbox *outbox, const LsEventType *type, const char *import_id, json_t *payload,
                       GError **error);

/* An array, the newest first. */
json_t *ls_import_log_list(LsDb *db, GError **error);

/* Fails with LS_ERROR_NOT_FOUND if the ledger has no such import. */
json_t *ls_import_log_find(LsDb *db, const char *import_id, GError **error);

/* Whether it was cancelled or undone. The request may have gone to another copy of ingest, so the ledger is
 * asked. */
bool ls_import_is_withdrawn(LsDb *db, const char *import_id);
