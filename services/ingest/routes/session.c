/* Signing a browser in, with a token or with a code that works once, and out. */
#include "common/error.h"
#include "query/events.h"
#include "services/ingest/auth.h"
#include "services/ingest/commit.h"
#include "services/ingest/peer.h"
#include "services/ingest/routes.h"
#include "services/ingest/tokens/browser-name.h"
#include "services/ingest/tokens/code.h"
#include "subjects/token/events.h"

static bool reply_with_cookie(LsRequest *request, unsigned status, json_t *body, const char *secret)
{
    g_autofree char *base = ls_request_base_url(request);
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=/v1; Max-Age=%d; HttpOnly; SameSite=Strict%s", ls_auth_cookie_name(),
                        secret, *secret ? (int)(LS_BROWSER_LIFETIME / G_USEC_PER_SEC) : 0,
                        g_str_has_prefix(base, "https:") ? "; Secure" : "");
    struct MHD_Response *response =
        body ? ls_response_json(body, "application/json") : ls_response_new(g_string_new(NULL), NULL);
    MHD_add_response_header(response, MHD_HTTP_HEADER_SET_COOKIE, cookie);
    return ls_reply(request, status, response);
}

/* @token is NULL if nobody is signed in. */
static json_t *describe(const LsRequest *request, const LsToken *token)
{
    json_t *session =
        json_pack("{s:s?, s:s?}", "name", token ? ls_keyring_origin(ls_auth_keyring(), token)->name : NULL,
                  "scope", token ? ls_scope_name(token->scope) : NULL);
    if (g_strcmp0(ls_request_query(request, "installation"), "true") == 0)
        json_object_set_new(session, "installation",
                            token ? json_string(ls_auth_cookie_name()) : json_null());
    return session;
}

static void on_admitted(LsTokenChange *change)
{
    LsRequest *request = change->data;
    if (change->failure) {
        ls_reply_error(request, change->failure);
        return;
    }
    /* The browser is about to lose its earlier cookie, and could then never sign that out. */
    const LsToken *earlier = ls_auth_browser(request);
    if (earlier && ls_keyring_in_force(ls_auth_keyring(), earlier))
        ls_token_withdraw(change, earlier->id.text);
    reply_with_cookie(request, MHD_HTTP_OK, describe(request, change->made), change->secret);
}

/* A browser that came by another's link depends on that one's token, so that it outlasts a sign-out there. */
static bool admit(LsRequest *request)
{
    const LsToken *origin = ls_keyring_origin(ls_auth_keyring(), request->caller.token);
    g_autofree char *name = ls_browser_name(ls_request_header(request, MHD_HTTP_HEADER_USER_AGENT));
    ls_token_change_create(ls_request_token_change(request),
                           &(LsToken){ .name = name, .parent = (char *)origin->id.text }, on_admitted);
    return true;
}

static LsUuid use_of_code(const LsRequest *request)
{
    g_autoptr(json_t) body = ls_request_object(request, NULL);
    return ls_uuid_derive("sign-in code", ls_json_text(body, "code"), NULL);
}

/* Every use of a code is an event with the same id, so the ledger keeps only the first, on whichever replica.
 */
static bool admit_if_first(LsRequest *request, GError **error)
{
    g_autoptr(json_t) first = ls_events_get(request->db, use_of_code(request).text, error);
    if (!first)
        return false;
    if (g_strcmp0(ls_json_text(first, "correlation_id"), ls_write_correlation_id(request->write)) != 0)
        return ls_fail(error, LS_ERROR_UNAUTHORIZED,
                       "this link has been used; `lifestream open` makes another");
    return admit(request);
}

static bool use_code(LsRequest *request, GError **error)
{
    if (ls_request_header(request, "Idempotency-Key"))
        return ls_fail(error, LS_ERROR_INVALID, "signing in takes no Idempotency-Key");
    g_autofree char *subject_id = g_strconcat("session:", request->caller.name, NULL);
    LsUuid id = use_of_code(request);
    LsWrite *write = ls_request_write(request);
    LsDraft draft = ls_write_draft(write, &ls_session_opened, subject_id);
    draft.id = id.text;
    return ls_write_add(write, ls_event_new(&draft, NULL, error)) &&
           ls_request_commit_fully(request, admit_if_first);
}

static bool sign_in(LsRequest *request, GError **error)
{
    /* Another site must not sign the user in to an account of its choosing either. */
    const char *site = ls_request_header(request, "Sec-Fetch-Site");
    if (site && !g_str_equal(site, "same-origin"))
        return ls_fail(error, LS_ERROR_FORBIDDEN, "only lifestream's own page may sign in");
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body || !ls_auth_check_ready(error))
        return false;
    const char *code = ls_json_text(body, "code");
    g_autofree char *secret = g_strdup(ls_json_text(body, "token"));
    if (!code && !secret)
        return ls_fail(error, LS_ERROR_INVALID, "token: missing");
    if (!ls_auth_is_settled())
        return ls_auth_fail_unread(error);

    const LsToken *token = code ? ls_code_check(ls_auth_keyring(), code)
                                : ls_keyring_find(ls_auth_keyring(), g_strstrip(secret));
    if (!token)
        return ls_auth_refuse(
            request,
            code ? "this link is too old, or whoever made it is signed out; `lifestream open` makes another"
                 : "the token is wrong, or was revoked",
            error);
    request->caller = ls_caller_for(token);
    ls_auth_note_use(request);
    return code ? use_code(request, error) : admit(request);
}

/* Not being signed in is no error: a browser would log one on every first visit. */
static bool get_session(LsRequest *request, GError **error)
{
    return ls_auth_check_ready(error) && ls_reply_found(request, describe(request, request->caller.token));
}

/* After a failure the browser keeps its cookie, so that it can try again. */
static void on_signed_out(LsTokenChange *change)
{
    LsRequest *request = change->data;
    if (change->failure)
        ls_reply_error(request, change->failure);
    else
        reply_with_cookie(request, MHD_HTTP_NO_CONTENT, NULL, "");
}

/* This needs no header of ours, since another site cannot make a browser send a DELETE. */
static bool sign_out(LsRequest *request, GError **error)
{
    if (!ls_auth_check_ready(error))
        return false;
    const LsToken *browser = ls_auth_browser(request);
    if (!browser)
        return reply_with_cookie(request, MHD_HTTP_NO_CONTENT, NULL, "");
    request->caller = ls_caller_for(browser);
    g_autoptr(json_t) ids = ls_keyring_revocable(ls_auth_keyring(), browser->name);
    ls_token_change_revoke(ls_request_token_change(request), ids, on_signed_out);
    return true;
}

/* The code is in the fragment, which no server or proxy is sent. */
static bool make_code(LsRequest *request, GError **error)
{
    if (!ls_auth_check_granting(request, error))
        return false;
    g_autofree char *base = ls_request_base_url(request);
    g_autofree char *code = ls_code_new(ls_auth_keyring(), request->caller.token);
    return ls_reply_json(request, MHD_HTTP_CREATED, json_pack("{s:s++}", "url", base, "/#code=", code));
}

const LsRoute ls_session_routes[] = {
    { "POST", "/v1/session", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 4 * LS_KIB, sign_in },
    { "GET", "/v1/session", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_session },
    { "DELETE", "/v1/session", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, LS_KIB, sign_out },
    { "POST", "/v1/session/codes", LS_NEEDS_READ, LS_RUNS_QUICKLY, LS_KIB, make_code },
    { 0 },
};
