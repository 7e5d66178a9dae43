/* The lifestream-<service> programs, for whatever starts them or asks how they are. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name;
    bool writes_database;
    bool uses_files;
    /* Lists of settings, each ended by NULL. */
    const char *secrets[4];   /* those that it needs besides NATS_URL and DATABASE_URL */
    const char *wanted_by[5]; /* if there are any, it runs only when one has a value */
} LsServiceProgram;

/* Ended by a row without a name. */
extern const LsServiceProgram ls_service_programs[];
