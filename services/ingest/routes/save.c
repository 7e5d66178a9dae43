/* POST /v1/links */
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "common/url.h"
#include "services/ingest/routes.h"
#include "services/ingest/supplied.h"
#include "services/ingest/write.h"
#include "subjects/link/events.h"

/* Takes @key out of @body, which leaves the payload. */
static bool take_text(json_t *body, const char *key, json_t **text, GError **error)
{
    json_t *value = json_object_get(body, key);
    if (value && !json_is_null(value) && !json_is_string(value))
        return ls_fail(error, LS_ERROR_INVALID, "%s: must be a string", key);
    *text = json_string_length(value) > 0 ? json_incref(value) : NULL;
    json_object_del(body, key);
    return true;
}

static bool find_url(json_t *body, GError **error)
{
    g_autoptr(json_t) given = NULL;
    if (!take_text(body, "url", &given, error))
        return false;
    if (!given)
        return ls_fail(error, LS_ERROR_INVALID, "url: missing");
    g_autofree char *url = ls_url_from_text(json_string_value(given), error);
    g_prefix_error(error, "url: ");
    return url && json_object_set_new(body, "url", json_string(url)) == 0;
}

static LsEvent *make_link_added(LsWrite *write, json_t *body, GError **error)
{
    g_autoptr(json_t) occurred_text = NULL;
    g_autoptr(json_t) source = NULL;
    if (!find_url(body, error) || !take_text(body, "occurred_at", &occurred_text, error) ||
        !take_text(body, "source", &source, error))
        return NULL;
    gint64 occurred_at;
    if (occurred_text && !ls_time_parse(json_string_value(occurred_text), &occurred_at, error)) {
        g_prefix_error(error, "occurred_at: ");
        return NULL;
    }
    LsDraft draft = ls_write_draft(write, &ls_link_added, NULL);
    draft.occurred_at = occurred_text ? &occurred_at : draft.occurred_at;
    draft.source = json_string_value(source);
    return ls_event_from_payload(&draft, body, error);
}

static bool save_link(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    g_autoptr(json_t) html = NULL;
    if (!body || !take_text(body, "html", &html, error))
        return false;
    if (json_string_length(html) > LS_SUPPLIED_MAX_BYTES)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "html: larger than %zu bytes", LS_SUPPLIED_MAX_BYTES);

    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    g_autoptr(LsEvent) added = make_link_added(write, body, error);
    if (!added || !ls_write_allowed(write, added, error))
        return false;
    if (!html)
        return ls_write_add(write, ls_event_ref(added)) &&
               ls_write_commit(write, MHD_HTTP_CREATED, ls_write_receipt(added), NULL);

    return ls_supplied_save(write, added, g_steal_pointer(&html), NULL);
}

const LsRoute ls_save_routes[] = {
    { "POST", "/v1/links", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 64 * LS_MIB, save_link },
    { 0 },
};
