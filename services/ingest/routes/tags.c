/* The vocabulary. */
#include "query/tags.h"
#include "common/event-json.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"

static bool list_tags(LsRequest *request, GError **error)
{
    json_t *tags = ls_tags_list(request->db, error);
    return tags && ls_reply_found(request, ls_page_new(tags, NULL));
}

static bool rename_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body)
        return false;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, LS_TAG_RENAMED, NULL);
    LsEvent *renamed = ls_event_from_payload(&draft, body, error);
    if (!ls_write_add(write, renamed))
        return false;
    /* A slip of the finger must not pass for a rename. */
    g_autoptr(json_t) existing = ls_tags_get(request->db, renamed->tag_renamed->from, error);
    return existing && ls_write_commit(write, MHD_HTTP_OK, ls_write_receipt(renamed), NULL);
}

const LsRoute ls_tag_routes[] = {
    { "GET", "/v1/tags", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_tags },
    { "POST", "/v1/tags/rename", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, rename_tag },
    { 0 },
};
