/* A page as the browser has it, sent by the SingleFile extension. */
#include "common/event-json.h"
#include "common/text.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/supplied.h"
#include "services/ingest/write.h"
#include "subjects/link/events.h"

static bool answer_stored(LsRequest *request, GError **error)
{
    return ls_reply_json(request, MHD_HTTP_CREATED, json_pack("{s:s}", "message", "The link is saved."));
}

bool ls_linkding_singlefile(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    if (!body)
        return false;
    g_autoptr(json_t) file = json_incref(json_object_get(body, "file"));
    if (ls_is_empty(ls_json_text(body, "url")) || json_string_length(file) == 0)
        return ls_reply_json(request, MHD_HTTP_BAD_REQUEST,
                             json_pack("{s:s}", "error", "both url and file are needed"));

    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    LsDraft draft = ls_write_draft(write, &ls_link_added, NULL);
    g_autoptr(json_t) payload = json_pack("{s:O}", "url", json_object_get(body, "url"));
    g_autoptr(LsEvent) added = ls_event_from_payload(&draft, payload, error);
    if (!added)
        return false;
    json_object_del(body, "file");
    return ls_supplied_save(write, added, g_steal_pointer(&file), answer_stored);
}
