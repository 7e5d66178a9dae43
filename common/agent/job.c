/* The end of a job: its result is published until it is in the ledger, and only then is the link let go. */
#include "common/agent/internal.h"
#include "common/id.h"
#include "common/loop.h"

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

void ls_job_finish(LsJob *job, LsEventKind kind, const char *outcome, const ProtobufCMessage *payload)
{
    const LsAgent *agent = job->lane->agent;
    const LsWork *work = ls_job_work(job);
    const LsEvent *cause = work->cause;
    const LsEvent *latest = job->link->events->pdata[job->link->events->len - 1];

    LsUuid id = ls_uuid_derive(cause->id, agent->spec.name, ls_event_type(kind)->name, outcome,
                               ls_db_number(work->attempts).text, NULL);
    g_autofree char *source = g_strconcat("agent:", ls_service_name(agent->service), NULL);
    gint64 now = ls_time_stamp();
    const LsDraft draft = {
        .kind = kind,
        .id = id.text,
        .subject_id = cause->subject_id,
        .source = source,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        /* It must fold after all that it was decided from, whatever the machines' clocks say. */
        .received_at = MAX(now, latest->received_at + 1),
        .lane = cause->lane,
    };
    g_autoptr(GError) error = NULL;
    LsEvent *result = ls_event_new(&draft, payload, &error);
    if (result) {
        g_debug("%s %s: %s event=%s correlation=%s", result->event_type, result->subject_id, outcome,
                result->id, result->correlation_id);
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
    Google__Protobuf__Timestamp retry_at = ls_timestamp_from_time(g_get_real_time() + delay);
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
