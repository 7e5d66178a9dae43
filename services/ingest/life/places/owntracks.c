/* OwnTracks' HTTP mode. The apps send one message at a time, and send it again after a 5xx, while all later
 * ones wait. Android does so after a 4xx too, but iOS discards the message. So whatever another try can help
 * gets a 503, and all else a 200. */
#include "subjects/place/owntracks.h"

#include "common/config.h"
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/life/places/sealed.h"
#include "services/ingest/routes.h"

/* iOS queues its messages encrypted, so only the key can save them. */
static json_t *unseal(const json_t *sealed, GError **error)
{
    g_autoptr(GError) fault = NULL;
    json_t *message = ls_owntracks_unseal(sealed, ls_setting("LIFESTREAM_OWNTRACKS_KEY"), &fault);
    if (message)
        return message;
    bool waits = fault->code == LS_ERROR_TRANSIENT;
    g_warning("%s a message from OwnTracks: %s", waits ? "held up" : "left out", fault->message);
    if (!waits)
        return json_object();
    g_propagate_error(error, g_steal_pointer(&fault));
    return NULL;
}

static bool add_location(LsRequest *request, const json_t *message)
{
    const char *device = ls_text_or(ls_request_query(request, "d"), ls_request_header(request, "X-Limit-D"));
    LsWrite *write = ls_request_write(request);
    LsDraft draft = ls_write_draft(write, NULL, NULL);
    draft.source = "owntracks";
    g_autoptr(GError) fault = NULL;
    if (ls_write_add(write, ls_owntracks_event(message, device, &draft, &fault)))
        return ls_write_set_receipt(write, json_array());
    g_warning("left out a location from OwnTracks: %s", fault->message);
    return false;
}

/* The answer is a list of messages for the app. An empty body is how it says that a friend was removed. */
static bool receive(LsRequest *request, GError **error)
{
    g_autoptr(json_t) sent = request->body->len > 0 ? ls_request_object(request, error) : json_object();
    g_autoptr(json_t) message = ls_owntracks_is(sent, "encrypted") ? unseal(sent, error) : json_incref(sent);
    if (!message)
        return false;
    if (ls_owntracks_is(message, "location") && add_location(request, message))
        return ls_request_commit(request, MHD_HTTP_OK, NULL);
    return ls_reply_found(request, json_array());
}

static const LsRoute routes[] = {
    /* A card holds a picture. */
    { "POST", "/owntracks", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 8 * LS_MIB, receive },
    { 0 },
};

static bool owns(const char *path)
{
    return g_str_equal(path, "/owntracks") || g_str_has_prefix(path, "/owntracks/");
}

const LsProtocol ls_owntracks_protocol = {
    .owns = owns,
    .routes = (const LsRoute *const[]){ routes, NULL },
    .schemes = (const char *const[]){ LS_BASIC_SCHEME, "Bearer", NULL },
    .problem = ls_problem_json,
    .problem_type = "application/problem+json",
};
