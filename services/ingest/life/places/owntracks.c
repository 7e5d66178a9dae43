/* OwnTracks' HTTP mode. The apps send one message at a time, and send it again until they get a 2xx, while
 * all later ones wait. So a message is refused only if trying it again can help. */
#include "subjects/place/owntracks.h"

#include "common/error.h"
#include "common/text.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

#define NO_ENCRYPTION "lifestream cannot read encrypted messages: clear the encryption key in OwnTracks"

/* Android encrypts a message as it sends it, so what we refuse arrives once the key is cleared. iOS queues it
 * encrypted, and would never get past it; but it can show a notification. */
static bool answer_encrypted(LsRequest *request, GError **error)
{
    g_warning(NO_ENCRYPTION);
    if (g_str_has_prefix(ls_text_or(ls_request_header(request, "User-Agent"), ""), "Owntracks-Android"))
        return ls_fail(error, LS_ERROR_INVALID, NO_ENCRYPTION);
    return ls_reply_found(request, json_pack("[{s:s, s:s, s:s}]", "_type", "cmd", "action", "action",
                                             "notification", NO_ENCRYPTION));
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
    g_autoptr(json_t) message = request->body->len > 0 ? ls_request_object(request, error) : json_object();
    if (!message)
        return false;
    if (ls_owntracks_is(message, "encrypted"))
        return answer_encrypted(request, error);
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
