/* What the files behind agent/agent.h share. */
#pragma once

#include "agent/agent.h"
#include "common/log.h"

/* One lane's share of an agent. */
typedef struct {
    LsAgent *agent;
    LsLane lane;
    guint running;
    GHashTable *running_by_queue; /* queue name to count */
    char *next_queue;             /* where the next claim starts, so that every queue gets its turn */
    bool claim_scheduled;
    gint64 last_claim;
    bool more_ahead; /* the last claim got all that it asked for */
} LsAgentLane;

struct LsAgent {
    LsAgentSpec spec;
    const LsTask *task;
    const LsKind *kind;
    LsService *service;
    LsLedgerWatch *watch;
    LsDb *db; /* holds the advisory locks */
    LsTrouble trouble;
    gint64 yields_until;
    LsAgentLane lanes[LS_LANES];
    GHashTable *claimed; /* the subject ids of running jobs */
    GPtrArray *released; /* those of ended ones, whose locks go at the next turn */
    GHashTable *resting; /* queue name to the monotonic time at which its rest ends */
};

struct LsJob {
    LsAgentLane *lane;
    GPtrArray *events; /* in fold order */
    void *state;
    LsWork work;
    char *queue;
    bool left_queue;
    gint64 claimed_at;  /* by the monotonic clock */
    gint64 claimed_on;  /* by PostgreSQL's */
    GPtrArray *effects; /* the events to publish before the result */
    gint unsettled;     /* of those that are under way; atomic */
    LsEvent *result;
};

/* claim.c */
void ls_agent_wake_lane(LsAgentLane *lane);
void ls_agent_drop_job(LsJob *job);

/* inbox.c: wakes @lane for each message that has reached the ledger. */
void ls_agent_listen(LsAgentLane *lane);
