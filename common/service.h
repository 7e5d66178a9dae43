/* The skeleton of every lifestream-<service> program: options, settings, logging, the stream, the
 * main loop, status and shutdown. */
#pragma once

#include "common/ledger-watch.h"
#include "common/stream.h"

#include <jansson.h>
#include <stdbool.h>

typedef struct LsService LsService;

typedef struct {
    const char *name;
    const char *summary; /* for --help */
    /* Runs once the settings are loaded, before the main loop. NATS and PostgreSQL may still be away. */
    bool (*start)(LsService *service, GError **error);
    /* Optional. Whether the service can do its job, apart from the stream. */
    bool (*ready)(void);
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

const char *ls_service_name(LsService *service);
LsStream *ls_service_stream(LsService *service);

/* Made on first use, which must be in the start function. */
LsLedgerWatch *ls_service_watch(LsService *service);

/* True once the service has been told to stop: start nothing new. */
bool ls_service_stopping(LsService *service);

/* Whether the stream and the service itself are ready. Any thread may ask. */
bool ls_service_check_ready(LsService *service, GError **error);

/* Shutdown waits a few seconds for every hold to be released. Any thread may call these. */
void ls_service_hold(LsService *service);
void ls_service_release(LsService *service);

/* Asks one running copy of a service for its report. Blocks; NULL if none answers. */
json_t *ls_service_ask_status(LsStream *stream, const char *name);
