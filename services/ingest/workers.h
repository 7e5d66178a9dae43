/* The threads that handlers run on. */
#pragma once

#include "services/ingest/request.h"

void ls_workers_start(void);

/* Runs the handler of a suspended request's route, here if that is quick and otherwise on a worker. */
void ls_workers_dispatch(LsRequest *request);

typedef struct {
    LsRequest *request;
    void *data;
} LsAsker;

/* Work that requests share, and that waits for no other. Those that come while some are served are served
 * together next, so however many ask, it takes one thread and one connection. Define it static; it starts as
 * zeros. */
typedef struct {
    GMutex lock;
    GArray *askers;
    bool serving;
} LsGathering;

/* Answers each of @askers, which are at least one, now or later. */
typedef void (*LsServe)(const LsAsker *askers, guint count, LsDb *db);

/* Never blocks, and returns true. All who join a gathering name the same @serve. */
bool ls_gathering_join(LsGathering *gathering, LsServe serve, LsRequest *request, void *data);

/* A look at how things stand, which requests share in that way. Define it static, with only @look set. */
typedef struct {
    json_t *(*look)(LsService *service, LsDb *db);
    LsGathering gathering;
} LsProbe;

/* Answers @request. @found is borrowed. */
typedef void (*LsProbeReply)(LsRequest *request, json_t *found);

/* These are for a route that runs quickly, and return true. The second finds JSON's true or false. */
bool ls_probe_ask(LsProbe *probe, LsRequest *request, LsProbeReply reply);
bool ls_probe_database(LsRequest *request, LsProbeReply reply);
