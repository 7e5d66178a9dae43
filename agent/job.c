/* The end of a job: its events are published until they are in the ledger, and only then is the subject let
 * go. */
#include "agent/internal.h"
#include "common/event-summary.h"
#include "common/id.h"
#include "common/loop.h"
#include "common/metrics.h"
#include "subjects/task/events.h"

#define REPUBLISH_MS 500
/* A stream that lost its tail may have lost the result. If it has not, it drops the repeat. */
#define LEDGER_PATIENCE (4 * G_TIME_SPAN_SECOND)

const void *ls_job_state(const LsJob *job)
{
    return job->state;
}

const LsWork *ls_job_work(const LsJob *job)
{
    return &job->work;
}

gint64 ls_job_now(const LsJob *job)
{
    return job->claimed_on + (g_get_monotonic_time() - job->claimed_at);
}

LsDb *ls_job_db(const LsJob *job)
{
    return job->lane->agent->db;
}

static void drop(void *job)
{
    ls_agent_drop_job(job);
}

void ls_job_release(LsJob *job)
{
    ls_loop_later(0, drop, job);
}

/* One event on its way. */
typedef struct {
    LsJob *job;
    const LsEvent *event;
} Delivery;

static void publish(void *data);
static void deliver(LsJob *job, const LsEvent *event);

static void on_ledger_arrival(LsArrival arrival, void *data)
{
    Delivery *delivery = data;
    if (arrival == LS_ARRIVAL_UNKNOWN) {
        ls_loop_later(0, publish, delivery);
        return;
    }
    LsJob *job = delivery->job;
    bool is_result = delivery->event == job->result;
    g_free(delivery);
    /* A further effect that was refused is among the dead letters, and holds up none of the others. */
    if (!is_result) {
        if (g_atomic_int_dec_and_test(&job->unsettled))
            deliver(job, job->result);
    } else if (arrival == LS_ARRIVAL_DEAD_LETTER && job->result->type != &ls_work_failed) {
        ls_job_fail(job, "the database refused the result; see the dead letters");
    } else {
        ls_job_release(job);
    }
}

static void on_published(const GError *error, void *data)
{
    Delivery *delivery = data;
    LsAgent *agent = delivery->job->lane->agent;
    if (error)
        ls_loop_later(REPUBLISH_MS, publish, delivery);
    else
        ls_ledger_watch_await(agent->watch, delivery->event, LEDGER_PATIENCE, on_ledger_arrival, delivery);
    ls_service_release(agent->service);
}

static void publish(void *data)
{
    Delivery *delivery = data;
    LsService *service = delivery->job->lane->agent->service;
    ls_service_hold(service);
    ls_stream_publish(ls_service_stream(service), delivery->event, on_published, delivery);
}

static void deliver(LsJob *job, const LsEvent *event)
{
    publish(g_memdup2(&(Delivery){ job, event }, sizeof(Delivery)));
}

/* Once the result is in the ledger the job is not done again, so it goes last. */
static void deliver_all(LsJob *job, LsEvent *result)
{
    g_autoptr(LsEvent) refused = job->result;
    g_autoptr(GPtrArray) effects = g_ptr_array_ref(job->effects);
    job->result = result;
    if (refused || effects->len == 0) {
        deliver(job, result);
        return;
    }
    g_atomic_int_set(&job->unsettled, (int)effects->len);
    for (guint i = 0; i < effects->len; i++)
        deliver(job, effects->pdata[i]);
}

static void account_for(const LsJob *job, const LsEvent *result, const char *outcome)
{
    const char *agent = job->lane->agent->task->agent;
    const char *failure = ls_event_failure(result);
    /* An import meets thousands of dead links, and the ledger has every reason. */
    ls_log_event(failure && result->lane == LS_LANE_LIVE ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_DEBUG, result,
                 failure ? failure : outcome);
    ls_measure(LS_METRIC_JOBS, 1, agent, outcome);
    ls_measure(LS_METRIC_JOB_SECONDS, ls_seconds_since(job->claimed_at), agent, ls_lane_name(result->lane));
}

/* Fills in what all the effects of the job's cause have alike. */
static LsEvent *make_effect(const LsJob *job, LsDraft draft, const ProtobufCMessage *payload, GError **error)
{
    const LsAgent *agent = job->lane->agent;
    const LsEvent *cause = job->work.cause;
    const LsEvent *latest = job->events->pdata[job->events->len - 1];
    g_autofree char *source = g_strconcat(LS_AGENT_PREFIX, ls_service_name(agent->service), NULL);
    bool begins_wait = draft.type == &ls_work_deferred || agent->task->interval > 0;
    gint64 now = begins_wait ? ls_job_now(job) : ls_time_stamp();
    draft.source = source;
    draft.correlation_id = cause->correlation_id;
    draft.causation_id = cause->id;
    draft.occurred_at = &now;
    /* It must fold after all that it was decided from, whatever the machines' clocks say. */
    draft.received_at = MAX(now, latest->received_at + 1);
    draft.lane = cause->lane;
    return ls_event_new(&draft, payload, error);
}

bool ls_job_emit(LsJob *job, const LsEventType *type, const char *subject_id, const char *key,
                 const ProtobufCMessage *payload, GError **error)
{
    LsUuid id = ls_uuid_derive(job->work.cause->id, job->lane->agent->task->agent, type->name, key, NULL);
    LsEvent *effect =
        make_effect(job, (LsDraft){ type, .id = id.text, .subject_id = subject_id }, payload, error);
    if (effect)
        g_ptr_array_add(job->effects, effect);
    return effect != NULL;
}

static void end_job(LsJob *job, const LsEventType *type, const char *outcome, const ProtobufCMessage *payload)
{
    const LsWork *work = &job->work;
    const LsEvent *cause = work->cause;
    LsNumberText round = ls_db_number(work->round);
    LsUuid id = ls_uuid_derive(cause->id, job->lane->agent->task->agent, type->name, outcome,
                               ls_db_number(work->attempts).text, work->round > 0 ? round.text : NULL, NULL);
    const LsDraft draft = { type, .id = id.text, .subject = cause->subject, .subject_id = cause->subject_id };
    g_autoptr(GError) error = NULL;
    LsEvent *result = make_effect(job, draft, payload, &error);
    if (result) {
        account_for(job, result, outcome);
        deliver_all(job, result);
    } else if (type != &ls_work_failed) {
        ls_job_fail(job, error->message);
    } else {
        g_warning("%s cannot be given up: %s", cause->subject_id, error->message);
        ls_loop_later(60 * 1000, drop, job);
    }
}

void ls_job_finish(LsJob *job, const char *outcome, const ProtobufCMessage *payload)
{
    end_job(job, job->lane->agent->task->result, outcome, payload);
}

void ls_job_defer(LsJob *job, GTimeSpan delay, const char *reason)
{
    Google__Protobuf__Timestamp retry_at = ls_timestamp_from_time(ls_job_now(job) + delay);
    Ls__WorkDeferred deferred = LS__WORK_DEFERRED__INIT;
    deferred.task = (char *)job->lane->agent->task->name;
    deferred.reason = (char *)reason;
    deferred.attempts = ls_job_work(job)->attempts + 1;
    deferred.retry_at = &retry_at;
    end_job(job, &ls_work_deferred, "deferred", &deferred.base);
}

void ls_job_fail(LsJob *job, const char *reason)
{
    Ls__WorkFailed failed = LS__WORK_FAILED__INIT;
    failed.task = (char *)job->lane->agent->task->name;
    failed.reason = (char *)reason;
    end_job(job, &ls_work_failed, "failed", &failed.base);
}
