#include "cli/up/postgres-programs.h"

#include "common/error.h"

#include <string.h>

#define DISTRIBUTION_DIR "/usr/lib/postgresql"

static char *distribution_programs(int version)
{
    g_autofree char *server = g_strdup_printf(DISTRIBUTION_DIR "/%d/bin/postgres", version);
    return g_file_test(server, G_FILE_TEST_IS_EXECUTABLE) ? g_path_get_dirname(server) : NULL;
}

static int version_on_path(void)
{
    g_autofree char *line = NULL;
    if (!g_spawn_command_line_sync("postgres --version", &line, NULL, NULL, NULL))
        return 0;
    return (int)g_ascii_strtoll(line + strcspn(line, "0123456789"), NULL, 10);
}

int ls_postgres_newest_version(void)
{
    g_autoptr(GDir) names = g_dir_open(DISTRIBUTION_DIR, 0, NULL);
    int newest = 0;
    for (const char *name; names && (name = g_dir_read_name(names));) {
        int version = (int)g_ascii_strtoll(name, NULL, 10);
        g_autofree char *programs = distribution_programs(version);
        if (programs)
            newest = MAX(newest, version);
    }
    return newest ? newest : version_on_path();
}

char *ls_postgres_programs(int version, GError **error)
{
    version = version ? version : ls_postgres_newest_version();
    if (!version) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "PostgreSQL is not installed; install it, or set DATABASE_URL");
        return NULL;
    }
    char *programs = distribution_programs(version);
    if (programs)
        return programs;
    g_autofree char *on_path = g_find_program_in_path("postgres");
    if (on_path && version_on_path() == version)
        return g_path_get_dirname(on_path);
    ls_fail(error, LS_ERROR_NOT_FOUND, "the database needs PostgreSQL %d; install postgresql-%d", version,
            version);
    return NULL;
}
