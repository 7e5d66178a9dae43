/* Feeds and their inbox. Ingest fetches nothing itself: it asks the fetcher, whose address guard applies. */
#include "services/ingest/routes.h"

#include "commands/feeds/inbox.h"
#include "commands/feeds/subscribe.h"
#include "common/error.h"
#include "common/text.h"
#include "query/feeds/feeds.h"
#include "query/feeds/items.h"
#include "services/ingest/commit.h"
#include "subjects/feed/events.h"
#include "subjects/feed/refresh.h"

#define REFRESH_LIMIT (30 * G_TIME_SPAN_SECOND)
/* Threads of their own, so that slow sites hold up no read. */
#define REFRESHES_AT_ONCE 8
#define MAX_REFRESHES_WAITING 64

/* Whoever has a private feed's address can read that feed for good. */
static bool may_see_addresses(const LsRequest *request)
{
    return ls_caller_may(&request->caller, LS_NEEDS_FULL);
}

static bool list_feeds(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_feeds_list(request->db, may_see_addresses(request), error));
}

static json_t *find_feed(LsRequest *request, GError **error)
{
    return ls_feeds_get(request->db, request->argument, may_see_addresses(request), error);
}

static bool get_feed(LsRequest *request, GError **error)
{
    return ls_reply_found(request, find_feed(request, error));
}

static bool subscribe(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body || !ls_command_subscribe(ls_request_write(request), request->db, body, error))
        return false;
    bool existed = ls_json_flag(ls_write_receipt(request->write), "existed");
    return ls_request_commit(request, existed ? MHD_HTTP_OK : MHD_HTTP_CREATED, NULL);
}

static bool edit_feed(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_edit_feed(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool unsubscribe(LsRequest *request, GError **error)
{
    return ls_command_unsubscribe(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static void await_refresh(void *data, void *unused)
{
    LsRequest *request = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) asked = json_pack("{s:s}", "subject_id", request->argument);
    g_autoptr(json_t) answer = ls_stream_request(ls_service_stream(request->service), LS_FEED_REFRESH_SUBJECT,
                                                 asked, REFRESH_LIMIT, &error);
    if (!answer) {
        g_autoptr(GError) refusal =
            g_error_new(LS_ERROR, LS_ERROR_TRANSIENT, "the fetcher has not polled it: %s", error->message);
        ls_reply_error(request, refusal);
        return;
    }
    g_autoptr(LsDb) db = ls_db_new(LS_DB_QUERY);
    json_t *feed = ls_feeds_get(db, request->argument, true, &error);
    json_object_update(feed, answer);
    if (!ls_reply_found(request, feed))
        ls_reply_error(request, error);
}

static void *start_refreshing(void *unused)
{
    return g_thread_pool_new(await_refresh, NULL, REFRESHES_AT_ONCE, FALSE, NULL);
}

static bool refresh(LsRequest *request, GError **error)
{
    static GOnce started = G_ONCE_INIT;
    GThreadPool *pool = g_once(&started, start_refreshing, NULL);
    if (g_thread_pool_unprocessed(pool) >= MAX_REFRESHES_WAITING)
        return ls_fail(error, LS_ERROR_TOO_MANY, "too many feeds are being refreshed");
    g_autoptr(json_t) feed = find_feed(request, error);
    return feed && g_thread_pool_push(pool, request, error);
}

static bool list_items(LsRequest *request, GError **error)
{
    const LsItemFilter filter = {
        request->argument ? request->argument : ls_request_query(request, "feed"),
        ls_text_or(ls_request_query(request, "state"), request->argument ? "all" : LS_ITEM_WAITING),
        ls_request_query(request, "order"),
    };
    LsPaging paging;
    return ls_request_paging(request, &paging, error) &&
           ls_reply_found(request, ls_feed_items_list(request->db, &filter, &paging, error));
}

static bool sort_items(LsRequest *request, const LsEventType *verdict, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_sort_items(ls_request_write(request), request->db, verdict, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool save_items(LsRequest *request, GError **error)
{
    return sort_items(request, &ls_feed_item_saved, error);
}

static bool dismiss_items(LsRequest *request, GError **error)
{
    return sort_items(request, &ls_feed_item_dismissed, error);
}

static bool restore_items(LsRequest *request, GError **error)
{
    return sort_items(request, &ls_feed_item_restored, error);
}

const LsRoute ls_feed_routes[] = {
    { "GET", "/v1/feeds", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_feeds },
    { "POST", "/v1/feeds", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 64 * LS_KIB, subscribe },
    { "GET", "/v1/feeds/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_feed },
    { "PATCH", "/v1/feeds/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 64 * LS_KIB, edit_feed },
    { "DELETE", "/v1/feeds/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, unsubscribe },
    { "POST", "/v1/feeds/{subject_id}/refresh", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, refresh },
    { "GET", "/v1/feeds/{subject_id}/items", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_items },
    { "GET", "/v1/inbox", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_items },
    { "POST", "/v1/inbox/save", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 128 * LS_KIB, save_items },
    { "POST", "/v1/inbox/dismiss", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 128 * LS_KIB, dismiss_items },
    { "POST", "/v1/inbox/restore", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 128 * LS_KIB, restore_items },
    { 0 },
};
