/* The schema's migrations, and the lock that every writing transaction takes. */
#pragma once

#include "common/db.h"

/* Begins a transaction as the only writer. End it with ls_db_end(), even if this fails. */
bool ls_schema_begin_writing(LsDb *db, GError **error);

/* The same, as ls_db_begin_batch() does it. */
bool ls_schema_begin_batch(LsDb *db, GError **error);

/* Fails with LS_ERROR_FAILED for a schema that is newer than this program. */
bool ls_schema_check_version(gint64 version, GError **error);

/* The same for folds: a copy that would make rows in an older way than another has begun to must stop. */
bool ls_schema_check_folds(gint64 newest, GError **error);

/* Records that this release's folds are in use, unless newer ones are. In a writing transaction. */
bool ls_schema_claim_folds(LsDb *db, GError **error);

/* Runs the migrations that are missing, in one transaction. */
bool ls_schema_migrate(LsDb *db, GError **error);
