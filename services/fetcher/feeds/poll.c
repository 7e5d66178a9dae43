#include "services/fetcher/feeds/poll.h"

#include "common/error.h"
#include "common/loop.h"
#include "common/text.h"
#include "services/fetcher/feeds/report.h"
#include "services/fetcher/feeds/send.h"
#include "subjects/feed/id.h"

typedef struct {
    const LsPoll *poll;
    LsFeedDownload *download;
    GError *error;
    LsPollResult result;
} Polling;

static void finish(void *data)
{
    g_autofree Polling *polling = data;
    polling->result.error = polling->error;
    polling->poll->done(&polling->result, polling->poll->data);
    ls_feed_download_free(polling->download);
    g_clear_error(&polling->error);
}

static void on_sent(bool in_ledger, void *data)
{
    Polling *polling = data;
    LsFeedMemory *memory = polling->poll->memory;
    if (!in_ledger) {
        ls_fail(&polling->error, LS_ERROR_TRANSIENT, "what it found has not reached the database yet");
    } else if (!polling->download->problem) {
        /* Only now, or the next poll would be told that there is nothing new. */
        ls_feed_version_clear(&memory->version);
        memory->version = polling->download->version;
        polling->download->version = (LsFeedVersion){ 0 };
    }
    finish(polling);
}

static GTimeSpan since(gint64 time)
{
    return time == LS_TIME_NONE ? 0 : MAX(g_get_real_time() - time, 0);
}

static LsFeedMood mood_of(const LsFeed *feed)
{
    gint64 last_news = feed->last_item_at == LS_TIME_NONE ? feed->started_at : feed->last_item_at;
    return (LsFeedMood){ since(last_news), since(feed->failing_since) };
}

/* Two addresses that prove to be one feed would bring each item twice. */
static bool refuse_twin(const LsFeed *feed, LsFeedDownload *download, LsDb *db, GError **error)
{
    if (download->problem || !download->moved_to)
        return true;
    g_autofree char *address_id = ls_feed_address_id(download->moved_to, NULL);
    g_autoptr(PGresult) twin =
        ls_db_run(db, "services/fetcher/feeds/sql/find-twin", LS_PARAMS(feed->id, address_id), error);
    if (PQntuples(twin) > 0)
        download->problem =
            g_strdup_printf("it leads to “%s”, which you follow already", ls_db_text(twin, 0, 0));
    return twin != NULL;
}

/* One dropped connection, or a pause that another request was asked for, is not the feed's failing. */
static bool is_overlooked(const LsPoll *poll, const LsFeed *feed, const LsFeedDownload *download)
{
    if (!download->problem || poll->asked_for || !feed->last_poll)
        return false;
    return download->asked > 0 ? download->status == 0 : download->passing && !poll->memory->stumbled;
}

static bool report(Polling *polling, const LsFeed *feed)
{
    const LsPoll *poll = polling->poll;
    LsFeedDownload *download = polling->download;
    if (!refuse_twin(feed, download, poll->db, &polling->error))
        return false;
    GPtrArray *items = download->feed && !download->problem
                           ? ls_report_items(feed, download->feed, poll->db, poll->lane, &polling->error)
                           : ls_events_new();
    if (!items)
        return false;
    GPtrArray *then = ls_events_new();
    LsEvent *polled = is_overlooked(poll, feed, download)
                          ? NULL
                          : ls_report_poll(feed, download, items->len > 0, poll->lane);
    if (polled)
        g_ptr_array_add(then, polled);

    LsFeedMood mood = mood_of(feed);
    polling->result.found = items->len;
    polling->result.mood = (LsFeedMood){ items->len > 0 ? 0 : mood.quiet_for,
                                         download->problem ? mood.failing_for : 0, download->asked };
    poll->memory->stumbled = download->problem != NULL;
    poll->memory->pause_until =
        download->asked > 0 ? g_get_real_time() + MIN(download->asked, LS_PACE_LONGEST_PAUSE) : 0;
    /* The first feed.polled ends the backlog, so it waits until all of that is safe. */
    ls_feeds_send(poll->service, items, then, on_sent, polling);
    return true;
}

static void begin(Polling *polling);

/* The feed is loaded again, since the user or another fetcher may have changed it meanwhile. */
static void on_downloaded(LsFeedDownload *download, void *data)
{
    Polling *polling = data;
    const LsPoll *poll = polling->poll;
    ls_feed_download_free(polling->download);
    polling->download = download;
    g_auto(LsFeed) feed = { 0 };
    bool loaded = ls_feed_load(&feed, poll->db, poll->feed_id, &polling->error);
    if (loaded && !g_str_equal(feed.basis, poll->memory->basis.text))
        begin(polling);
    else if (!loaded || !report(polling, &feed))
        finish(polling);
}

static void recall(LsFeedMemory *memory, const LsFeed *feed)
{
    if (!g_str_equal(memory->basis.text, feed->basis)) {
        ls_feed_version_clear(&memory->version);
        *memory = (LsFeedMemory){ .version = { g_strdup(ls_text_or(feed->etag, NULL)),
                                               g_strdup(ls_text_or(feed->last_modified, NULL)) } };
        g_strlcpy(memory->basis.text, feed->basis, sizeof memory->basis.text);
    }
    memory->pause_until = MAX(memory->pause_until, feed->retry_at);
}

static void begin(Polling *polling)
{
    const LsPoll *poll = polling->poll;
    g_auto(LsFeed) feed = { 0 };
    if (ls_feed_load(&feed, poll->db, poll->feed_id, &polling->error)) {
        recall(poll->memory, &feed);
        GTimeSpan pause = poll->memory->pause_until - g_get_real_time();
        /* A longer one was timed by a clock that was wrong. */
        if (pause <= 0 || pause > LS_PACE_LONGEST_PAUSE) {
            ls_feed_download(feed.address, &poll->memory->version, feed.started_at == LS_TIME_NONE,
                             poll->lane, on_downloaded, polling);
            return;
        }
        polling->result.mood = mood_of(&feed);
        polling->result.mood.asked = pause;
    }
    ls_loop_later(0, finish, polling);
}

void ls_poll_start(const LsPoll *poll)
{
    begin(g_memdup2(&(Polling){ poll }, sizeof(Polling)));
}
