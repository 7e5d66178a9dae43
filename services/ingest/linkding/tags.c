/* Tags. Ours exist only on links, but a client may create one ahead of any: the events tag.created and
 * tag.deleted say which those are. */
#include "commands/tags.h"
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/wire.h"
#include "subjects/tags/events.h"
#include "subjects/tags/slug.h"

#include <string.h>

static json_t *load_tags(LsDb *db, const char *slug, LsWindow window, gint64 *count, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/ingest/linkding/sql/list-tags",
                  LS_PARAMS(slug, ls_db_number(window.offset).text, ls_db_number(window.limit).text), error);
    json_t *tags = rows ? ls_linkding_page_rows(rows, count) : NULL;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_autofree char *name = ls_linkding_tag_name(ls_json_text(json_array_get(tags, i), "name"));
        json_object_set_new(json_array_get(tags, i), "name", json_string(name));
    }
    return tags;
}

static json_t *load_tag(LsDb *db, const char *slug, GError **error)
{
    gint64 count;
    g_autoptr(json_t) tags = load_tags(db, slug, (LsWindow){ .limit = 1 }, &count, error);
    if (tags && count == 0)
        ls_linkding_not_found(error);
    return json_incref(json_array_get(tags, 0));
}

static json_t *load_tag_by_id(const LsRequest *request, GError **error)
{
    g_autofree char *subject_id = ls_linkding_subject(request, LS_TAG_PREFIX, error);
    return subject_id ? load_tag(request->db, subject_id + strlen(LS_TAG_PREFIX), error) : NULL;
}

bool ls_linkding_list_tags(LsRequest *request, GError **error)
{
    LsWindow window = ls_linkding_window(request);
    gint64 count = 0;
    g_autoptr(json_t) tags =
        request->caller.may_read ? load_tags(request->db, NULL, window, &count, error) : json_array();
    return tags && ls_linkding_reply_page(request, window, count, tags);
}

bool ls_linkding_get_tag(LsRequest *request, GError **error)
{
    return ls_reply_found(request, load_tag_by_id(request, error));
}

static bool answer_created(LsRequest *request, GError **error)
{
    json_t *tag = load_tag(request->db, request->argument, error);
    return tag && ls_reply_json(request, MHD_HTTP_CREATED, tag);
}

bool ls_linkding_create_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    if (!body)
        return false;
    g_autofree char *name = ls_linkding_tag_name(ls_text_or(ls_json_text(body, "name"), ""));
    request->argument = ls_tag_slug(name);
    if (!*request->argument || strlen(name) > LS_TAG_MAX_BYTES)
        return ls_fail(error, LS_ERROR_INVALID, "name: must be a word of up to %d bytes", LS_TAG_MAX_BYTES);
    if (answer_created(request, NULL))
        return true;
    return ls_command_create_tag(ls_request_write(request), name, error) &&
           ls_request_commit_fully(request, answer_created);
}

bool ls_linkding_delete_tag(LsRequest *request, GError **error)
{
    g_autoptr(json_t) tag = load_tag_by_id(request, error);
    return tag &&
           ls_command_delete_tag(ls_request_write(request), request->db, ls_json_text(tag, "name"), error) &&
           ls_request_commit_fully(request, NULL);
}
