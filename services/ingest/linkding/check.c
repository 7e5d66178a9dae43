/* Whether a URL is saved, and what to fill the form with if it is not. Nothing is recorded. Ingest fetches no
 * page itself: it asks the fetcher, whose address guard applies. */
#include "common/peek.h"
#include "common/text.h"
#include "services/ingest/linkding/bookmark.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/shown.h"

/* Clients give up after ten seconds, and then fill in nothing at all. */
#define PEEK_LIMIT (5 * G_TIME_SPAN_SECOND)
/* Threads of their own, so that slow sites hold up no read. */
#define PEEKS_AT_ONCE 8

static bool answer(LsRequest *request, json_t *bookmark, const json_t *page)
{
    return ls_reply_found(request, json_pack(/* clang-format off */
        "{s:O?, s:{s:s?, s:s?, s:s?, s:n}, s:[]}",
        "bookmark", bookmark,
        "metadata",
            "url", ls_request_query(request, "url"),
            "title", ls_text_or(ls_json_text(page, "title"), NULL),
            "description", ls_text_or(ls_json_text(page, "description"), NULL),
            "preview_image",
        "auto_tags")); /* clang-format on */
}

static void peek(void *data, void *unused)
{
    LsRequest *request = data;
    g_autoptr(json_t) asked = json_pack("{s:s}", "url", ls_request_query(request, "url"));
    g_autoptr(json_t) page =
        ls_stream_request(ls_service_stream(request->service), LS_PEEK_SUBJECT, asked, PEEK_LIMIT, NULL);
    g_autofree char *subject_id = ls_bookmark_link_id(ls_request_query(request, "url"), NULL);
    if (page)
        ls_shown_remember(subject_id, ls_json_text(page, "title"), ls_json_text(page, "description"));
    answer(request, NULL, page);
}

static void *start_peeking(void *unused)
{
    return g_thread_pool_new(peek, NULL, PEEKS_AT_ONCE, FALSE, NULL);
}

static bool answer_from_the_page(LsRequest *request)
{
    static GOnce started = G_ONCE_INIT;
    GThreadPool *pool = g_once(&started, start_peeking, NULL);
    if (g_thread_pool_unprocessed(pool) >= PEEKS_AT_ONCE)
        return answer(request, NULL, NULL);
    return g_thread_pool_push(pool, request, NULL);
}

/* While the form is open a fetch may find another title, or a model write another summary. */
static void remember_entry(const char *subject_id, const json_t *entry)
{
    ls_shown_remember(
        subject_id, ls_is_empty(ls_json_text(entry, "user_title")) ? ls_json_text(entry, "title") : NULL,
        ls_is_empty(ls_json_text(entry, "description")) ? ls_bookmark_description(entry) : NULL);
}

bool ls_linkding_check(LsRequest *request, GError **error)
{
    g_autofree char *subject_id = ls_bookmark_link_id(ls_request_query(request, "url"), NULL);
    if (!subject_id)
        return answer(request, NULL, NULL);
    g_autoptr(json_t) entry = NULL;
    if (request->caller.may_read && !ls_bookmark_find_entry(request->db, subject_id, &entry, error))
        return false;
    if (!entry || ls_json_flag(entry, "trashed"))
        return answer_from_the_page(request);
    remember_entry(subject_id, entry);
    g_autoptr(json_t) bookmark = ls_bookmark_from_entry(request->db, entry, error);
    return bookmark && answer(request, bookmark, bookmark);
}
