#include "services/fetcher/pictures/task.h"

#include "agent/agent.h"
#include "common/config.h"
#include "files/store.h"
#include "services/fetcher/pictures/fill.h"
#include "services/fetcher/verdict.h"

enum {
    PAGES_AT_ONCE = 6,
    MOST_ATTEMPTS = 6,
};

static const char *obstacle(void)
{
    if (!ls_setting_is_on("LIFESTREAM_PICTURES"))
        return "LIFESTREAM_PICTURES is off";
    if (!ls_files_are_kept())
        return "there is no store for files; set LIFESTREAM_FILES";
    return ls_files_nearly_full() ? "the disk is nearly full" : NULL;
}

static guint room(void)
{
    return obstacle() ? 0 : PAGES_AT_ONCE;
}

/* Old articles have many pictures on hosts that are gone, so there are fewer tries than for a page, and each
 * waits four times as long as the last. */
static GTimeSpan retry_delay(const LsJob *job, GTimeSpan asked)
{
    const LsWork *work = ls_job_work(job);
    if (work->attempts + 1 >= MOST_ATTEMPTS)
        return -1;
    const LsRetryRules rules = {
        .first = (ls_setting_number("LIFESTREAM_FETCH_RETRY_FIRST") * G_TIME_SPAN_SECOND) << work->attempts,
        .give_up = ls_setting_number("LIFESTREAM_FETCH_RETRY_FOR") * G_TIME_SPAN_SECOND,
    };
    return ls_retry_delay(&rules, work, ls_job_now(job), asked, g_random_double());
}

static void report(LsAlbum *filled, GTimeSpan asked, void *job)
{
    g_autoptr(LsAlbum) album = filled;
    const char *problem = ls_album_passing_problem(album);
    GTimeSpan delay = problem ? retry_delay(job, asked) : -1;
    Ls__PicturesKept kept = ls_album_report(album, delay >= 0);
    g_autoptr(GError) error = NULL;
    if (!kept.unfinished)
        ls_job_finish(job, "ok", &kept.base);
    else if (ls_job_emit(job, &ls_pictures_kept, album->link->subject_id,
                         ls_db_number(ls_job_work(job)->attempts).text, &kept.base, &error))
        ls_job_defer(job, delay, problem);
    else
        ls_job_fail(job, error->message);
    g_free(kept.files);
    g_free(kept.missed);
}

static void keep_pictures(LsJob *job)
{
    const LsEvent *cause = ls_job_work(job)->cause;
    bool asked_for_this_one = cause->type == &ls_pictures_requested && cause->lane == LS_LANE_LIVE;
    LsAlbum *album = ls_album_new(ls_job_state(job), cause);
    ls_album_borrow(album, ls_job_db(job), !asked_for_this_one);
    ls_album_fill(album, cause->lane, report, job);
}

void ls_pictures_start(LsService *service)
{
    const LsAgentSpec agent = {
        .task = "pictures",
        .concurrency = PAGES_AT_ONCE,
        /* So that each of a site's pages finds what the one before has fetched. */
        .queue_concurrency = 1,
        .room = room,
        .handle = keep_pictures,
    };
    ls_agent_start(service, &agent);
}

void ls_pictures_report(json_t *status)
{
    json_object_set_new(status, "pictures", json_pack("{s:s?}", "waiting", obstacle()));
}
