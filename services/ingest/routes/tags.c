/* The vocabulary. */
#include "query/tags.h"
#include "commands/asked.h"
#include "commands/selection.h"
#include "commands/tags.h"
#include "common/error.h"
#include "common/text.h"
#include "query/tag-advice.h"
#include "services/ingest/commit.h"
#include "services/ingest/compression.h"
#include "services/ingest/routes.h"

static bool list_tags(LsRequest *request, GError **error)
{
    LsLinkQuery query;
    gint64 as_of;
    if (!ls_request_selection(request, &query, error) || !ls_request_time(request, "as_of", &as_of, error))
        return false;
    if (as_of != LS_TIME_NONE)
        return ls_reply_found(request, ls_tags_count_past(request->db, &query, as_of,
                                                          ls_request_query(request, "cursor"), error));
    g_autoptr(LsTagList) tags = ls_selection_is_given(&query) ? ls_tags_count(request->db, &query, error)
                                                              : ls_tags_list(request->db, error);
    return tags && ls_reply_json_text(request, MHD_HTTP_OK, ls_tag_list_page(tags));
}

static bool rename_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_rename_tag(ls_request_write(request), request->db, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

/* Says which tag a name is, since a client cannot tell that two spellings are one. */
static bool find_tag(LsRequest *request, GError **error)
{
    g_autoptr(GError) failure = NULL;
    json_t *tag = ls_tags_get(request->db, ls_text_or(ls_request_query(request, "name"), ""), &failure);
    if (tag || g_error_matches(failure, LS_ERROR, LS_ERROR_NOT_FOUND))
        return ls_reply_found(request, json_pack("{s:o?}", "tag", tag));
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static bool delete_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_asked_check_keys(body, (const char *const[]){ "name", NULL }, error) &&
           ls_command_delete_used_tag(ls_request_write(request), request->db, ls_json_text(body, "name"),
                                      error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool list_merges(LsRequest *request, GError **error)
{
    json_t *merges = ls_tags_merges(request->db, error);
    return merges && ls_reply_found(request, ls_page_new(merges, NULL));
}

static bool suggest_tags(LsRequest *request, GError **error)
{
    json_t *tags =
        ls_tags_suggested(request->db, ls_service_stream(request->service), request->argument, error);
    return tags && ls_reply_found(request, ls_page_new(tags, NULL));
}

static bool undo_tag_change(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_asked_check_keys(body, (const char *const[]){ "event_id", "from", NULL }, error) &&
           ls_command_undo_tag_change(ls_request_write(request), request->db, ls_json_text(body, "event_id"),
                                      ls_json_text(body, "from"), error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

const LsRoute ls_tag_routes[] = {
    { "GET", "/v1/tags", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_tags },
    { "GET", "/v1/tags/find", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, find_tag },
    { "POST", "/v1/tags/rename", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, rename_tag },
    { "POST", "/v1/tags/undo", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, undo_tag_change },
    { "POST", "/v1/tags/delete", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, delete_tag },
    { "GET", "/v1/tags/merges", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_merges },
    { "GET", "/v1/links/{subject_id}/suggested-tags", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, suggest_tags },
    { 0 },
};
