#include "services/materializer/schema.h"

#include "common/error.h"
#include "common/text.h"
#include "services/materializer/rebuild.h"

#include <gio/gio.h>
#include <string.h>

#define MIGRATIONS "services/materializer/migrations/"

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

/* A version's files begin with its number, and run in the order of their names. */
static bool run_version(LsDb *db, int version, GError **error)
{
    g_auto(GStrv) files = g_resources_enumerate_children("/lifestream/" MIGRATIONS, 0, NULL);
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    for (char **file = files; *file; file++)
        if (g_ascii_strtoll(*file, NULL, 10) == version)
            g_ptr_array_add(scripts, g_strdup_printf(MIGRATIONS "%.*s", (int)strcspn(*file, "."), *file));
    ls_texts_sort(scripts);
    for (guint i = 0; i < scripts->len; i++)
        if (!ls_db_script(db, scripts->pdata[i], error))
            return false;
    g_debug("migrated to schema %d", version);
    return ls_db_do(db, "services/materializer/sql/record-migration", LS_PARAMS(ls_db_number(version).text),
                    error);
}

static bool run_missing(LsDb *db, GError **error)
{
    if (!ls_db_script(db, "services/materializer/sql/prepare-migrations", error))
        return false;
    g_autoptr(PGresult) current = ls_db_run(db, "common/sql/schema-version", LS_NO_PARAMS, error);
    if (!current || !ls_schema_check_version(ls_db_int(current, 0, 0), error))
        return false;

    for (int version = (int)ls_db_int(current, 0, 0) + 1; version <= LS_SCHEMA_VERSION; version++)
        if (!run_version(db, version, error))
            return false;
    return true;
}

bool ls_schema_migrate(LsDb *db, GError **error)
{
    return ls_db_end(
        db, ls_schema_begin_writing(db, error) && run_missing(db, error) && ls_schema_claim_folds(db, error),
        error);
}
