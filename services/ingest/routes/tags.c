/* The vocabulary. */
#include "query/tags.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/ledger.h"
#include "common/text.h"
#include "services/ingest/routes.h"
#include "services/ingest/selection.h"
#include "services/ingest/write.h"
#include "subjects/tags/events.h"
#include "subjects/tags/renames.h"
#include "subjects/tags/slug.h"

static bool list_tags(LsRequest *request, GError **error)
{
    LsLinkQuery query;
    gint64 as_of;
    if (!ls_selection_from_query(request, &query, error) || !ls_request_time(request, "as_of", &as_of, error))
        return false;
    if (as_of != LS_TIME_NONE)
        return ls_reply_found(request, ls_tags_count_past(request->db, &query, as_of,
                                                          ls_request_query(request, "cursor"), error));
    json_t *tags = ls_selection_is_given(&query) ? ls_tags_count(request->db, &query, error)
                                                 : ls_tags_list(request->db, error);
    return tags && ls_reply_found(request, ls_page_new(tags, NULL));
}

static bool rename_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body)
        return false;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, &ls_tag_renamed, NULL);
    LsEvent *renamed = ls_event_from_payload(&draft, body, error);
    if (!ls_write_add(write, renamed))
        return false;
    /* A slip of the finger must not pass for a rename. */
    bool repeats = ls_write_count_stored(write, request->db) > 0;
    g_autoptr(json_t) existing =
        repeats ? NULL : ls_tags_get(request->db, LS_PAYLOAD(TagRenamed, renamed)->from, error);
    if (!repeats && !existing)
        return false;
    return ls_write_commit(write, MHD_HTTP_OK, ls_write_receipt(renamed), NULL);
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

static const LsEvent *find_rename(const LsTagRenames *renames, const json_t *body, GError **error)
{
    const char *id = ls_json_text(body, "event_id");
    const char *from = ls_json_text(body, "from");
    g_autofree char *slug = from ? ls_tag_slug(from) : NULL;
    const LsEvent *rename = id ? ls_tag_renames_find(renames, id) : ls_tag_renames_last(renames, slug);
    if (!rename)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no rename%s%s to undo", from ? " of " : "",
                from ? from : "");
    return rename;
}

static bool undo_rename(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    g_autoptr(LsTagRenames) renames = body ? ls_tag_renames_load(request->db, LS_TIME_NONE, error) : NULL;
    const LsEvent *rename = renames ? find_rename(renames, body, error) : NULL;
    if (!rename)
        return false;
    Ls__TagRenameUndone undone = LS__TAG_RENAME_UNDONE__INIT;
    undone.rename_id = (char *)rename->id;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, &ls_tag_rename_undone, NULL);
    LsEvent *event = ls_event_new(&draft, &undone.base, error);
    if (!ls_write_add(write, event))
        return false;
    json_t *receipt = ls_write_receipt(event);
    json_object_update_new(receipt, json_pack("{s:s, s:s}", "from", LS_PAYLOAD(TagRenamed, rename)->from,
                                              "to", LS_PAYLOAD(TagRenamed, rename)->to));
    return ls_write_commit(write, MHD_HTTP_OK, receipt, NULL);
}

const LsRoute ls_tag_routes[] = {
    { "GET", "/v1/tags", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_tags },
    { "GET", "/v1/tags/find", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, find_tag },
    { "POST", "/v1/tags/rename", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, rename_tag },
    { "POST", "/v1/tags/undo", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, undo_rename },
    { 0 },
};
