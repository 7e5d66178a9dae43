/* The private nats-server and PostgreSQL, run from the distribution's programs.
 *
 * Each keeps its data, `password`, `port` and `log` in one folder of the data directory, and listens on
 * 127.0.0.1 only. Each function prepares that folder, sets @url to the owner's, and returns the child. */
#pragma once

#include "cli/up/child.h"

#define LS_NATS_FOLDER "nats"
#define LS_POSTGRES_FOLDER "postgres"

LsChild *ls_nats_prepare(const char *data_dir, int lock_fd, char **url, GError **error);
LsChild *ls_postgres_prepare(const char *data_dir, int lock_fd, char **url, GError **error);

/* Makes a role that can only read, in the running @server, and returns its URL. */
char *ls_postgres_admit_reader(const LsChild *server, const char *owner_url, GError **error);
