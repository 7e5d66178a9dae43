/* The schema's migrations, and the lock that every writing transaction takes. */
#pragma once

#include "common/db.h"

/* Begins a transaction as the only writer. End it with ls_db_end(), even if this fails. */
bool ls_schema_begin_writing(LsDb *db, GError **error);

/* Fails with LS_ERROR_FAILED for a schema that is newer than this program. */
bool ls_schema_check_version(gint64 version, GError **error);

/* Runs the migrations that are missing, in one transaction. */
bool ls_schema_migrate(LsDb *db, GError **error);
