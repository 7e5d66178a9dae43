/* The lifestream-<service> programs, and what each is told. */
#pragma once

#include "cli/up/child.h"

#define LS_READER_URL "LIFESTREAM_READER_DATABASE_URL"

typedef struct {
    const char *name;
    LsRank rank;
    /* Lists of settings, each ended by NULL. */
    const char *secrets[3];   /* those that it needs besides NATS_URL and DATABASE_URL */
    const char *wanted_by[4]; /* if there are any, it runs only when one has a value */
} LsServiceProgram;

/* Ended by a row without a name. */
extern const LsServiceProgram ls_service_programs[];

bool ls_service_is_wanted(const LsServiceProgram *service);

/* Services are installed beside the running program. */
char *ls_service_path(const LsServiceProgram *service, GError **error);

/* Our environment with the settings in force, and of the secrets only those that @service needs.
 * @overrides, in the form of an environment, replaces settings; it may be NULL. */
char **ls_service_environment(const LsServiceProgram *service, char **overrides);
