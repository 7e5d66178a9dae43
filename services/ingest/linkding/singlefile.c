/* A page as the browser has it, sent by the SingleFile extension. */
#include "common/event-json.h"
#include "common/text.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/supplied.h"
#include "services/ingest/write.h"

typedef struct {
    LsWrite *write;
    LsEvent *added;
    json_t *body;
} Upload;

static bool answer_stored(LsRequest *request, GError **error)
{
    return ls_reply_json(request, MHD_HTTP_CREATED, json_pack("{s:s}", "message", "The link is saved."));
}

/* If the file holds no page, the link is fetched as any other. */
static void on_read(LsEvent *content, const char *reason, void *data)
{
    g_autofree Upload *upload = data;
    json_decref(upload->body);
    ls_write_add(upload->write, content);
    ls_write_add(upload->write, upload->added);
    ls_write_commit(upload->write, MHD_HTTP_CREATED, NULL, answer_stored);
}

bool ls_linkding_singlefile(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    if (!body)
        return false;
    const json_t *file = json_object_get(body, "file");
    if (ls_is_empty(ls_json_text(body, "url")) || json_string_length(file) == 0)
        return ls_reply_json(request, MHD_HTTP_BAD_REQUEST,
                             json_pack("{s:s}", "error", "both url and file are needed"));

    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, LS_LINK_ADDED, NULL);
    g_autoptr(json_t) payload = json_pack("{s:O}", "url", json_object_get(body, "url"));
    LsEvent *added = ls_event_from_payload(&draft, payload, error);
    if (!added)
        return false;
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){ write, added, g_steal_pointer(&body) };
    ls_supplied_read(added, json_string_value(file), json_string_length(file), on_read, upload);
    return true;
}
