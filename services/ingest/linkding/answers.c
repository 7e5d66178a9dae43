#include "services/ingest/linkding/answers.h"

#include "common/clock.h"
#include "common/loop.h"
#include "query/entry.h"
#include "services/ingest/linkding/bookmark.h"

/* How long the answer to a save without a title waits for the page. Clients give up after ten seconds. */
#define TITLE_PATIENCE (4 * G_TIME_SPAN_SECOND)
#define TITLE_POLL_MS 50

typedef struct {
    bool awaits_title;
    LsHandler alone; /* for a request that has to wait, or whose link has gone */
} Occasion;

json_t *ls_linkding_entries_of(const LsAsker *askers, guint count, LsDb *db, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(ids, askers[i].request->argument);
    return ls_entries_load_each(db, ids, LS_DETAIL_CARD, error);
}

/* Takes @bookmark. */
static bool reply(LsRequest *request, json_t *bookmark)
{
    bool posted = g_str_equal(request->route->method, "POST");
    return ls_reply_json(request, posted ? MHD_HTTP_CREATED : MHD_HTTP_OK, bookmark);
}

bool ls_linkding_reply_entry(LsRequest *request, json_t *entry, GError **error)
{
    json_t *bookmark = entry ? ls_bookmark_from_entry(request->db, entry, error) : NULL;
    return bookmark && reply(request, bookmark);
}

static bool title_may_come(const LsRequest *request, const json_t *entry)
{
    gint64 saved = 0;
    ls_time_parse(ls_json_text(entry, "modified_at"), &saved, NULL);
    return !ls_request_has(request, "disable_scraping") && !*ls_json_text(entry, "title") &&
           g_str_equal(ls_json_text(entry, "status"), "new") && !ls_json_text(entry, "fetch_error") &&
           ABS(g_get_real_time() - saved) <= TITLE_PATIENCE && !ls_service_stopping(request->service);
}

static bool has_fetcher(LsService *service)
{
    g_autoptr(json_t) fetcher = ls_service_ask_status(ls_service_stream(service), "fetcher");
    return fetcher != NULL;
}

static bool answer_at_once(LsRequest *request, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(request->db, request->argument, LS_DETAIL_CARD, error);
    return ls_linkding_reply_entry(request, entry, error);
}

static void look_again(void *request);

static bool answer_with_title(LsRequest *request, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(request->db, request->argument, LS_DETAIL_CARD, error);
    if (!entry || !title_may_come(request, entry) || !has_fetcher(request->service))
        return ls_linkding_reply_entry(request, entry, error);
    ls_loop_later(TITLE_POLL_MS, look_again, request);
    return true;
}

static void look_again(void *request)
{
    ls_request_continue(request, answer_with_title);
}

static void serve_answers(const LsAsker *askers, guint count, LsDb *db)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) entries = ls_linkding_entries_of(askers, count, db, &error);
    g_autoptr(GPtrArray) requests = g_ptr_array_sized_new(count);
    g_autoptr(json_t) shown = json_array();
    for (guint i = 0; i < count; i++) {
        const Occasion *occasion = askers[i].data;
        json_t *entry = json_array_get(entries, i);
        if (entries && (!json_is_object(entry) ||
                        (occasion->awaits_title && title_may_come(askers[i].request, entry)))) {
            ls_request_continue(askers[i].request, occasion->alone);
            continue;
        }
        g_ptr_array_add(requests, askers[i].request);
        json_array_append(shown, entry);
    }
    g_autoptr(json_t) bookmarks = entries ? ls_bookmarks_from_entries(db, shown, &error) : NULL;
    for (guint i = 0; i < requests->len; i++) {
        if (bookmarks)
            reply(requests->pdata[i], json_incref(json_array_get(bookmarks, i)));
        else
            ls_reply_error(requests->pdata[i], error);
    }
}

static bool answer(LsRequest *request, const Occasion *occasion)
{
    static LsGathering answers;
    return ls_gathering_join(&answers, serve_answers, request, (void *)occasion);
}

bool ls_linkding_answer_changed(LsRequest *request, GError **error)
{
    static const Occasion changed = { false, answer_at_once };
    return answer(request, &changed);
}

bool ls_linkding_answer_saved(LsRequest *request, GError **error)
{
    static const Occasion saved = { true, answer_with_title };
    return answer(request, &saved);
}
