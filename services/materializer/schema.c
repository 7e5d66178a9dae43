#include "services/materializer/schema.h"

#include "common/error.h"
#include "services/materializer/rebuild.h"

static bool lock_writers(LsDb *db, GError **error)
{
    return ls_db_do(db, "services/materializer/sql/lock-writers", LS_NO_PARAMS, error);
}

bool ls_schema_begin_writing(LsDb *db, GError **error)
{
    return ls_db_begin(db, error) && lock_writers(db, error);
}

bool ls_schema_begin_batch(LsDb *db, GError **error)
{
    return ls_db_begin_batch(db, error) && lock_writers(db, error);
}

bool ls_schema_check_version(gint64 version, GError **error)
{
    return version <= LS_SCHEMA_VERSION ||
           ls_fail(error, LS_ERROR_FAILED,
                   "the database has schema %d, and this release knows only %d: upgrade lifestream",
                   (int)version, LS_SCHEMA_VERSION);
}

bool ls_schema_check_folds(gint64 newest, GError **error)
{
    return newest <= LS_FOLD_VERSION ||
           ls_fail(error, LS_ERROR_FAILED, "a newer release has taken over the database: upgrade lifestream");
}

bool ls_schema_claim_folds(LsDb *db, GError **error)
{
    g_autoptr(PGresult) newest = ls_db_run(db, "services/materializer/sql/claim-folds",
                                           LS_PARAMS(G_STRINGIFY(LS_FOLD_VERSION)), error);
    return newest && ls_schema_check_folds(ls_db_int(newest, 0, 0), error);
}

static bool run_missing(LsDb *db, GError **error)
{
    if (!ls_db_script(db, "services/materializer/sql/prepare-migrations", error))
        return false;
    g_autoptr(PGresult) current = ls_db_run(db, "common/sql/schema-version", LS_NO_PARAMS, error);
    if (!current || !ls_schema_check_version(ls_db_int(current, 0, 0), error))
        return false;

    for (int version = (int)ls_db_int(current, 0, 0) + 1; version <= LS_SCHEMA_VERSION; version++) {
        g_autofree char *script = g_strdup_printf("services/materializer/migrations/%03d", version);
        if (!ls_db_script(db, script, error) || !ls_db_do(db, "services/materializer/sql/record-migration",
                                                          LS_PARAMS(ls_db_number(version).text), error))
            return false;
        g_debug("migrated to schema %d", version);
    }
    return true;
}

bool ls_schema_migrate(LsDb *db, GError **error)
{
    return ls_db_end(
        db, ls_schema_begin_writing(db, error) && run_missing(db, error) && ls_schema_claim_folds(db, error),
        error);
}
