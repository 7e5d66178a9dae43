/* What anyone may read. Nothing here looks at a token or a cookie. */
#include "query/public/public.h"
#include "common/config.h"
#include "services/ingest/assets.h"
#include "services/ingest/peer.h"
#include "services/ingest/routes.h"

#define PAGE_LINKS 30

static bool reply(LsRequest *request, unsigned status, GString *body, const char *content_type,
                  bool indexable)
{
    struct MHD_Response *response = ls_response_new(body, content_type);
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'none'");
    /* An unlisted link's address must not travel to the site that it links to. */
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    if (!indexable)
        MHD_add_response_header(response, "X-Robots-Tag", "noindex");
    return ls_reply(request, status, response);
}

static bool reply_with_list(LsRequest *request, GString *(*render)(const LsPublicView *view),
                            const char *content_type, GError **error)
{
    const LsPaging paging = { PAGE_LINKS, ls_request_query(request, "cursor") };
    g_autofree char *base = ls_request_public_url(request);
    LsPublicView view = { ls_setting("LIFESTREAM_PUBLIC_TITLE"), base, ls_request_query(request, "tag"),
                          .first_page = !paging.cursor };
    g_autoptr(json_t) page = ls_public_list(request->db, view.tag, &paging, error);
    view.links = json_object_get(page, "items");
    view.next = ls_json_text(page, "next");
    return page && reply(request, MHD_HTTP_OK, render(&view), content_type, true);
}

static bool get_page(LsRequest *request, GError **error)
{
    return reply_with_list(request, ls_public_html, "text/html; charset=utf-8", error);
}

static bool get_feed(LsRequest *request, GError **error)
{
    return reply_with_list(request, ls_public_atom, "application/atom+xml; charset=utf-8", error);
}

static bool get_shared_link(LsRequest *request, GError **error)
{
    g_autoptr(json_t) links = ls_public_find_shared(request->db, request->argument, error);
    const LsPublicView view = { ls_setting("LIFESTREAM_PUBLIC_TITLE"), .links = links, .alone = true };
    return links && reply(request, json_array_size(links) > 0 ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND,
                          ls_public_html(&view), "text/html; charset=utf-8", false);
}

static bool get_style(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, "public.css", error);
}

static bool get_icon(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, "icon.svg", error);
}

/* The main listener serves these with all the other assets. */
const LsRoute ls_public_asset_routes[] = {
    { "GET", "/assets/public.css", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_style },
    { "GET", "/assets/icon.svg", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_icon },
    { 0 },
};

const LsRoute ls_public_routes[] = {
    { "GET", "/public", LS_NEEDS_NOTHING, LS_RUNS_FOR_ANYONE, 0, get_page },
    { "GET", "/public/feed.atom", LS_NEEDS_NOTHING, LS_RUNS_FOR_ANYONE, 0, get_feed },
    { "GET", "/public/link/{key}", LS_NEEDS_NOTHING, LS_RUNS_FOR_ANYONE, 0, get_shared_link },
    { 0 },
};
