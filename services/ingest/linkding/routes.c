/* linkding's API, for its browser extension and its phone apps. docs/linkding.md says where it differs. */
#include "services/ingest/routes.h"
#include "commands/supplied.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/wire.h"
#include "services/ingest/workers.h"

#include <string.h>

/* The release whose API this follows. Clients turn features on by it. */
#define LINKDING_VERSION "1.46.2"

static void reply_health(LsRequest *request, json_t *answers)
{
    bool healthy = json_is_true(answers);
    ls_reply_json(
        request, healthy ? MHD_HTTP_OK : MHD_HTTP_INTERNAL_SERVER_ERROR,
        json_pack("{s:s, s:s}", "version", LINKDING_VERSION, "status", healthy ? "healthy" : "unhealthy"));
}

static bool get_health(LsRequest *request, GError **error)
{
    return ls_probe_database(request, reply_health);
}

static bool get_profile(LsRequest *request, GError **error)
{
    bool shares = ls_linkding_shares() && request->caller.may_read;
    return ls_reply_found(request,
                          json_pack(/* clang-format off */
        "{s:s, s:s, s:s, s:s, s:s, s:b, s:b, s:b, s:b, s:b, s:{}, s:s}",
        "theme", "auto",
        "bookmark_date_display", "relative",
        "bookmark_link_target", "_blank",
        "web_archive_integration", "disabled",
        "tag_search", "strict",
        "enable_sharing", shares,
        "enable_public_sharing", shares,
        "enable_favicons", false,
        "display_url", false,
        "permanent_notes", false,
        "search_preferences",
        "version", LINKDING_VERSION)); /* clang-format on */
}

/* The fixed paths come before those with an {id}, which would match them too. */
static const LsRoute routes[] = {
    { "GET", "/health", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_health },
    { "GET", "/api/user/profile/", LS_NEEDS_TOKEN, LS_RUNS_QUICKLY, 0, get_profile },
    { "GET", "/api/bookmarks/", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 0, ls_linkding_list_active },
    { "POST", "/api/bookmarks/", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, LS_MIB, ls_linkding_save },
    { "GET", "/api/bookmarks/archived/", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 0, ls_linkding_list_archived },
    { "GET", "/api/bookmarks/shared/", LS_NEEDS_NOTHING, LS_RUNS_WITH_DB, 0, ls_linkding_list_shared },
    { "GET", "/api/bookmarks/check/", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 0, ls_linkding_check },
    { "POST", "/api/bookmarks/singlefile/", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, LS_SUPPLIED_MAX_BYTES,
      ls_linkding_singlefile },
    { "GET", "/api/bookmarks/{id}/", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, ls_linkding_get },
    { "PUT", "/api/bookmarks/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, ls_linkding_put },
    { "PATCH", "/api/bookmarks/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, ls_linkding_patch },
    { "DELETE", "/api/bookmarks/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, ls_linkding_delete },
    { "POST", "/api/bookmarks/{id}/archive/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, ls_linkding_archive },
    { "POST", "/api/bookmarks/{id}/unarchive/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB,
      ls_linkding_unarchive },
    { "GET", "/api/tags/", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 0, ls_linkding_list_tags },
    { "POST", "/api/tags/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, ls_linkding_create_tag },
    { "GET", "/api/tags/{id}/", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, ls_linkding_get_tag },
    { "DELETE", "/api/tags/{id}/", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, ls_linkding_delete_tag },
    { "GET", "/api/bundles/", LS_NEEDS_TOKEN, LS_RUNS_WITH_DB, 0, ls_linkding_list_bundles },
    { "POST", "/api/bundles/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, ls_linkding_set_bundle },
    { "GET", "/api/bundles/{id}/", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, ls_linkding_get_bundle },
    { "PUT", "/api/bundles/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, ls_linkding_set_bundle },
    { "PATCH", "/api/bundles/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, ls_linkding_set_bundle },
    { "DELETE", "/api/bundles/{id}/", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, ls_linkding_delete_bundle },
    { 0 },
};

static bool owns(const char *path)
{
    return g_str_has_prefix(path, "/api/") || g_str_equal(path, "/api") || g_str_equal(path, "/health");
}

/* {"detail": "..."}, or {"field": ["..."]} for bad input. */
static json_t *problem(unsigned status, const char *detail)
{
    g_autofree char *field = status == MHD_HTTP_BAD_REQUEST ? ls_error_field(detail) : NULL;
    return field ? json_pack("{s:[s]}", field, detail + strlen(field) + strlen(": "))
                 : json_pack("{s:s}", "detail", detail);
}

const LsProtocol ls_linkding_protocol = {
    .owns = owns,
    .routes = (const LsRoute *const[]){ routes, NULL },
    .schemes = (const char *const[]){ "Token", "Bearer", NULL },
    .problem = problem,
    .problem_type = "application/json",
};
