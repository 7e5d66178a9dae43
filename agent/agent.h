/* An agent does one task for every subject whose state says that the task is due.
 *
 * The stream tells it that there is news, and the state says what is left to do. So a message is
 * acknowledged as soon as it is in the ledger, work that has to wait holds up nothing, and a restart
 * finds it again. A subject is claimed with an advisory lock from before its job starts until the result is
 * in the ledger, so any number of copies may run.
 *
 * Everything here happens on the main loop. */
#pragma once

#include "common/db.h"
#include "common/service.h"
#include "subjects/task.h"

typedef struct LsAgent LsAgent;
typedef struct LsJob LsJob;

typedef struct {
    const char *task;        /* the name of a row in subjects/tasks.c */
    guint concurrency;       /* jobs at once in each lane, so that bulk work never takes live work's place */
    guint queue_concurrency; /* of those, in one queue (a fetch's is its host); 0 for no limit */
    /* Optional. How many more jobs the handler could start just now. Live work is offered first. */
    guint (*room)(void);
    /* Must not block, and ends @job exactly once, at once or later. */
    void (*handle)(LsJob *job);
} LsAgentSpec;

/* Call it from the service's start function. @spec is copied. */
LsAgent *ls_agent_start(LsService *service, const LsAgentSpec *spec);

/* The connection that all who read on the main loop share, since each is a process of PostgreSQL's. */
LsDb *ls_agent_db(void);

/* Looks for due work soon, because room() has grown. It looks every second anyway. */
void ls_agent_wake(LsAgent *agent);

/* What the kind of the subject folds, such as an LsLink. */
const void *ls_job_state(const LsJob *job);
const LsWork *ls_job_work(const LsJob *job);

/* The time by PostgreSQL's clock. The work's times all go by that, so that copies on machines whose clocks
 * disagree still wait as long as they should. */
gint64 ls_job_now(const LsJob *job);

/* For short reads. */
LsDb *ls_job_db(const LsJob *job);

/* Takes no other job from this job's queue for @delay microseconds. */
void ls_job_rest_queue(LsJob *job, GTimeSpan delay);

/* The job needs no more of its queue, so another may take its place there. */
void ls_job_leave_queue(LsJob *job);

/* Adds a further effect of the cause, which reaches the ledger before the event that ends the job does.
 * @subject_id may be NULL for the one that the payload names. @key tells it from the cause's
 * other effects, so that one that a repeat or a later round makes again is stored once. */
bool ls_job_emit(LsJob *job, const LsEventType *type, const char *subject_id, const char *key,
                 const ProtobufCMessage *payload, GError **error);

/* The four ways to end a job. Each may be called from any thread, and keeps none of its arguments. */

/* Publishes @payload as the task's result. @outcome goes into the event's id, so that a repeat of the
 * job is a duplicate and a different result is not. */
void ls_job_finish(LsJob *job, const char *outcome, const ProtobufCMessage *payload);

/* Spends an attempt: the job comes again after @delay microseconds, across restarts too. */
void ls_job_defer(LsJob *job, GTimeSpan delay, const char *reason);

/* Gives up, and says so in an event. */
void ls_job_fail(LsJob *job, const char *reason);

/* Hands the job back untouched, with no event and no attempt spent. It is due again at once, so rest
 * its queue or have room() say no. */
void ls_job_release(LsJob *job);
