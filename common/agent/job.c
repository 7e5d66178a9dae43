/* The end of a job: its result is published until it is in the ledger, and only then is the link let go. */
#include "common/agent/internal.h"
#include "common/event-summary.h"
#include "common/id.h"
#include "common/loop.h"
#include "common/metrics.h"

#define REPUBLISH_MS 500
/* A stream that lost its tail may have lost the result. If it has not, it drops the repeat. */
#define LEDGER_PATIENCE (4 * G_TIME_SPAN_SECOND)

const LsLink *ls_job_link(const LsJob *job)
{
    return job->link;
}

const LsWork *ls_job_work(const LsJob *job)
{
    return &job->link->work[job->lane->agent->spec.task];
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

static void publish(void *data);

static void on_fate(LsFate fate, void *data)
{
    LsJob *job = data;
    if (fate == LS_FATE_UNKNOWN)
        ls_loop_later(0, publish, job);
    else if (fate == LS_FATE_DEAD_LETTER && job->result->type->kind != LS_WORK_FAILED)
        ls_job_fail(job, "the database refused the result; see the dead letters");
    else
        ls_job_release(job);
}

static void on_published(const GError *error, void *data)
{
    LsJob *job = data;
    LsAgent *agent = job->lane->agent;
    if (error)
        ls_loop_later(REPUBLISH_MS, publish, job);
    else
        ls_ledger_watch_await(agent->watch, job->result, LEDGER_PATIENCE, on_fate, job);
    ls_service_release(agent->service);
}

static void publish(void *data)
{
    LsJob *job = data;
    LsService *service = job->lane->agent->service;
    ls_service_hold(service);
    ls_stream_publish(ls_service_stream(service), job->result, on_published, job);
}

static void account_for(const LsJob *job, const LsEvent *result, const char *outcome)
{
    const char *agent = job->lane->agent->spec.name;
    const char *failure = ls_event_failure(result);
    /* An import meets thousands of dead links, and the ledger has every reason. */
    ls_log_event(failure && result->lane == LS_LANE_LIVE ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_DEBUG, result,
                 failure ? failure : outcome);
    ls_measure(LS_METRIC_JOBS, 1, agent, outcome);
    ls_measure(LS_METRIC_JOB_SECONDS, ls_seconds_since(job->claimed_at), agent, ls_lane_name(result->lane));
    if (result->type->kind == LS_ENRICHMENT_COMPLETED) {
        ls_measure(LS_METRIC_LLM_TOKENS, result->enrichment_completed->prompt_tokens, "prompt", NULL);
        ls_measure(LS_METRIC_LLM_TOKENS, result->enrichment_completed->completion_tokens, "completion", NULL);
    }
}

void ls_job_finish(LsJob *job, LsEventKind kind, const char *outcome, const ProtobufCMessage *payload)
{
    const LsAgent *agent = job->lane->agent;
    const LsWork *work = ls_job_work(job);
    const LsEvent *cause = work->cause;
    const LsEvent *latest = job->link->events->pdata[job->link->events->len - 1];

    LsUuid id = ls_uuid_derive(cause->id, agent->spec.name, ls_event_type(kind)->name, outcome,
                               ls_db_number(work->attempts).text, NULL);
    g_autofree char *source = g_strconcat(LS_AGENT_PREFIX, ls_service_name(agent->service), NULL);
    gint64 now = kind == LS_WORK_DEFERRED ? ls_job_now(job) : ls_time_stamp();
    const LsDraft draft = {
        .kind = kind,
        .id = id.text,
        .subject_id = cause->subject_id,
        .source = source,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        .occurred_at = &now,
        /* It must fold after all that it was decided from, whatever the machines' clocks say. */
        .received_at = MAX(now, latest->received_at + 1),
        .lane = cause->lane,
    };
    g_autoptr(GError) error = NULL;
    LsEvent *result = ls_event_new(&draft, payload, &error);
    if (result) {
        account_for(job, result, outcome);
        ls_event_unref(job->result);
        job->result = result;
        publish(job);
    } else if (kind != LS_WORK_FAILED) {
        ls_job_fail(job, error->message);
    } else {
        g_warning("%s cannot be given up: %s", cause->subject_id, error->message);
        ls_loop_later(60 * 1000, drop, job);
    }
}

void ls_job_defer(LsJob *job, GTimeSpan delay, const char *reason)
{
    Google__Protobuf__Timestamp retry_at = ls_timestamp_from_time(ls_job_now(job) + delay);
    Ls__WorkDeferred deferred = LS__WORK_DEFERRED__INIT;
    deferred.task = (char *)ls_task_name(job->lane->agent->spec.task);
    deferred.reason = (char *)reason;
    deferred.attempts = ls_job_work(job)->attempts + 1;
    deferred.retry_at = &retry_at;
    ls_job_finish(job, LS_WORK_DEFERRED, "deferred", &deferred.base);
}

void ls_job_fail(LsJob *job, const char *reason)
{
    Ls__WorkFailed failed = LS__WORK_FAILED__INIT;
    failed.task = (char *)ls_task_name(job->lane->agent->spec.task);
    failed.reason = (char *)reason;
    ls_job_finish(job, LS_WORK_FAILED, "failed", &failed.base);
}
