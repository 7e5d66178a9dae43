/* The threads that handlers run on. */
#pragma once

#include "services/ingest/request.h"

void ls_workers_start(void);

/* Runs the handler of a suspended request's route, here if that is quick and otherwise on a worker. */
void ls_workers_dispatch(LsRequest *request);

/* A look at how things stand, which waits for no other work. Requests that come during one look share the
 * next, so however many ask, it takes one thread and one connection. Define it static, with only @look set.
 */
typedef struct {
    json_t *(*look)(LsService *service, LsDb *db);
    GMutex lock;
    GArray *askers;
    bool looking;
} LsProbe;

/* Answers @request. @found is borrowed. */
typedef void (*LsProbeReply)(LsRequest *request, json_t *found);

/* These are for a route that runs quickly, and return true. The second finds JSON's true or false. */
bool ls_probe_ask(LsProbe *probe, LsRequest *request, LsProbeReply reply);
bool ls_probe_database(LsRequest *request, LsProbeReply reply);
