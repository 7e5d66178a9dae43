/* A page as the browser has it, sent by the SingleFile extension. */
#include "commands/save.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"

static bool answer_stored(LsRequest *request, GError **error)
{
    return ls_reply_json(request, MHD_HTTP_CREATED, json_pack("{s:s}", "message", "The link is saved."));
}

bool ls_linkding_singlefile(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    if (!body)
        return false;
    json_t *file = json_object_get(body, "file");
    if (ls_is_empty(ls_json_text(body, "url")) || json_string_length(file) == 0)
        return ls_reply_json(request, MHD_HTTP_BAD_REQUEST,
                             json_pack("{s:s}", "error", "both url and file are needed"));

    g_autoptr(json_t) payload = json_pack("{s:O}", "url", json_object_get(body, "url"));
    if (!ls_command_save(ls_request_write(request), &(LsSave){ payload, .html = file }, error))
        return false;
    /* From the commit on, the file is another thread's. */
    json_object_del(body, "file");
    return ls_request_commit_fully(request, answer_stored);
}
