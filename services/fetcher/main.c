/* lifestream-fetcher: turns each link.added into a content.fetched.
 * It talks to strangers' servers, so it may read the database but never write it. */
#include "agent/agent.h"
#include "common/announce.h"
#include "common/config.h"
#include "services/fetcher/check.h"
#include "services/fetcher/feeds/schedule.h"
#include "services/fetcher/gather.h"
#include "services/fetcher/peek.h"
#include "services/fetcher/pictures/task.h"
#include "services/fetcher/record.h"
#include "services/fetcher/reread.h"
#include "services/fetcher/verdict.h"
#include "subjects/link/events.h"
#include "subjects/link/meaning.h"

#include <malloc.h>

typedef struct {
    LsJob *job;
    LsSources *sources;
} Fetching;

static LsStream *stream;

static GTimeSpan retry_delay(const LsJob *job, GTimeSpan asked)
{
    const LsRetryRules rules = {
        .first = ls_setting_number("LIFESTREAM_FETCH_RETRY_FIRST") * G_TIME_SPAN_SECOND,
        .give_up = ls_setting_number("LIFESTREAM_FETCH_RETRY_FOR") * G_TIME_SPAN_SECOND,
    };
    return ls_retry_delay(&rules, ls_job_work(job), ls_job_now(job), asked, g_random_double());
}

static void report(const LsFetchResult *result, void *data)
{
    g_autofree Fetching *fetching = data;
    LsJob *job = fetching->job;
    if (result->own_rest > 0)
        ls_job_rest_queue(job, result->own_rest);
    GTimeSpan delay = result->reading->passing ? retry_delay(job, result->retry_after) : -1;
    if (delay < 0) {
        ls_record_fetch(job, result->reading, fetching->sources);
        return;
    }
    ls_job_defer(job, delay, result->reading->error);
    ls_sources_free(fetching->sources);
}

/* A document that is slow to read must not hold up the next save from its host. An import keeps its place, or
 * it would download far ahead of the readers. */
static void make_way(void *fetching)
{
    LsJob *job = ((Fetching *)fetching)->job;
    if (ls_job_work(job)->cause->lane == LS_LANE_LIVE)
        ls_job_leave_queue(job);
}

static void fetch_link(LsJob *job)
{
    LsLane lane = ls_job_work(job)->cause->lane;
    if (lane == LS_LANE_LIVE)
        ls_stream_announce(stream, LS_PAGE_COMING_SUBJECT, "page", true);
    Fetching *fetching = g_new(Fetching, 1);
    *fetching = (Fetching){ job, ls_sources_new(lane) };
    ls_gather(ls_job_state(job), lane, fetching->sources, make_way, report, fetching);
}

static bool start(LsService *service, GError **error)
{
    const LsAgentSpec agent = {
        .task = "fetch",
        .concurrency = ls_setting_number("LIFESTREAM_FETCH_CONCURRENCY"),
        .queue_concurrency = ls_setting_number("LIFESTREAM_FETCH_HOST_CONCURRENCY"),
        .handle = fetch_link,
    };
    stream = ls_service_stream(service);
    ls_fetch_init();
    ls_peek_serve(stream);
    ls_agent_start(service, &agent);
    ls_reread_start(service);
    ls_check_start(service);
    ls_pictures_start(service);
    ls_feeds_start(service);
    return true;
}

int main(int argc, char **argv)
{
    /* Each thread that packs pages would keep megabytes in a heap of its own, which trimming does not reach.
     */
    mallopt(M_ARENA_MAX, 1);
    const LsServiceSpec spec = {
        .name = "fetcher",
        .summary = "Downloads and reads the page of each saved link, and polls feeds.",
        .start = start,
        .report = ls_pictures_report,
    };
    return ls_service_main(&spec, argc, argv);
}
