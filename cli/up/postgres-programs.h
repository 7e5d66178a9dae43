/* The installed versions of PostgreSQL: the distribution's, or else the one on PATH. A version is a major
 * version, and 0 is none. */
#pragma once

#include <glib.h>

int ls_postgres_newest_version(void);

/* The folder with `postgres` and `initdb` of @version, or of the newest version if that is 0. */
char *ls_postgres_programs(int version, GError **error);
