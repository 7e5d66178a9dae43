/* The lifestream-<service> programs, and what each is told. */
#pragma once

#include "cli/up/child.h"

typedef struct {
    const char *name;
    LsRank rank;
    const char *secret; /* the one that it needs besides NATS_URL and DATABASE_URL, if any */
} LsServiceProgram;

/* Ended by a row without a name. */
extern const LsServiceProgram ls_service_programs[];

/* Services are installed beside the running program. */
char *ls_service_path(const LsServiceProgram *service, GError **error);

/* Our environment with the settings in force, and of the secrets only those that @service needs.
 * @overrides, in the form of an environment, replaces settings; it may be NULL. */
char **ls_service_environment(const LsServiceProgram *service, char **overrides);
