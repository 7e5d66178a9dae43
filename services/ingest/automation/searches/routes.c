#include "services/ingest/routes.h"

#include "commands/searches/searches.h"
#include "query/searches/searches.h"
#include "services/ingest/commit.h"
#include "services/ingest/peer.h"

#include <string.h>

static bool list_searches(LsRequest *request, GError **error)
{
    bool counts = true;
    json_t *searches = ls_request_flag(request, "counts", &counts, error)
                           ? ls_searches_list(request->db, counts, error)
                           : NULL;
    return searches && ls_reply_found(request, ls_page_new(searches, NULL));
}

static json_t *load_shown(LsDb *db, const char *reference, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(db, error);
    const json_t *search = ls_searches_find(searches, reference, error);
    return search ? ls_search_shown(search) : NULL;
}

static bool get_search(LsRequest *request, GError **error)
{
    return ls_reply_found(request, load_shown(request->db, request->argument, error));
}

static bool answer_stored(LsRequest *request, GError **error)
{
    json_t *receipt = ls_write_receipt(request->write);
    json_t *search = load_shown(request->db, ls_json_text(receipt, "subject_id"), error);
    json_object_update_missing(search, receipt);
    return search && ls_reply_json(request, request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, search);
}

static bool set_search(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_set_search(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, answer_stored);
}

static bool delete_search(LsRequest *request, GError **error)
{
    return ls_command_delete_search(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

static char *feed_address(const LsRequest *request, const char *key)
{
    g_autofree char *base = ls_request_base_url(request);
    return g_strdup_printf("%s/private/%s/feed.atom", base, key);
}

static bool open_feed(LsRequest *request, GError **error)
{
    g_autofree char *key = ls_secret_new();
    LsWrite *write = ls_request_write(request);
    if (!ls_command_key_search(write, request->db, request->argument, key, error))
        return false;
    g_autofree char *url = feed_address(request, key);
    json_object_set_new(ls_write_receipt(write), "url", json_string(url));
    return ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

static bool close_feed(LsRequest *request, GError **error)
{
    return ls_command_key_search(ls_request_write(request), request->db, request->argument, NULL, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

/* The key in the address is all the proof that is needed, and is good for nothing else. */
static bool get_feed(LsRequest *request, GError **error)
{
    g_autofree char *base = ls_request_base_url(request);
    g_autofree char *self = feed_address(request, request->argument);
    GString *feed = ls_searches_feed(request->db, request->argument, base, self, error);
    if (!feed)
        return false;
    g_autofree char *tag = g_strdup_printf("\"%.32s\"", ls_digest(feed->str, feed->len).text);
    bool known = ls_request_has_cached(request, tag);
    struct MHD_Response *response = ls_response_new(feed, "application/atom+xml; charset=utf-8");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, tag);
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    MHD_add_response_header(response, "X-Robots-Tag", "noindex");
    return ls_reply(request, known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response);
}

const LsRoute ls_saved_search_routes[] = {
    { "GET", "/v1/searches", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_searches },
    { "POST", "/v1/searches", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, set_search },
    { "GET", "/v1/searches/{search}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_search },
    { "PATCH", "/v1/searches/{search}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, set_search },
    { "DELETE", "/v1/searches/{search}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, delete_search },
    { "POST", "/v1/searches/{search}/feed", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, open_feed },
    { "DELETE", "/v1/searches/{search}/feed", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, close_feed },
    { "GET", "/private/{key}/feed.atom", LS_NEEDS_NOTHING, LS_RUNS_FOR_ANYONE, 0, get_feed },
    { 0 },
};
