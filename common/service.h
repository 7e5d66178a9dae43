/* The skeleton of every lifestream-<service> program: options, settings, logging, the stream, the
 * main loop, status and shutdown. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct LsService LsService;

typedef struct {
    const char *name;
    const char *summary; /* for --help */
    /* Runs once the settings are loaded, before the main loop. NATS and PostgreSQL may still be away. */
    bool (*start)(LsService *service, GError **error);
    /* Optional. Adds to the service's part of `lifestream status`. Runs on the main loop. */
    void (*report)(json_t *status);
    /* Optional. `--check` runs it in place of the service: it tries what only this service depends on,
     * and returns a line that says what it found, or an error that says what to fix. */
    char *(*check)(GError **error);
    /* Optional. Runs after the main loop has ended. */
    void (*stop)(void);
} LsServiceSpec;

/* Returns the exit status. */
int ls_service_main(const LsServiceSpec *spec, int argc, char **argv);
