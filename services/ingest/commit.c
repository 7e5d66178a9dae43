#include "services/ingest/commit.h"

#include "common/error.h"
#include "common/text.h"
#include "services/ingest/auth.h"

#include <string.h>

static LsDigest digest_of(const LsRequest *request)
{
    g_autofree char *parts =
        g_strjoin("\n", request->route->method, request->route->path, ls_text_or(request->argument, ""),
                  ls_digest(request->body->str, request->body->len).text, NULL);
    return ls_digest(parts, strlen(parts));
}

LsWrite *ls_request_write(LsRequest *request)
{
    if (request->write)
        return request->write;
    const char *key = ls_request_header(request, "Idempotency-Key");
    return request->write = ls_write_new(&(LsWriteOrigin){
               .service = request->service,
               .caller = &request->caller,
               .key = key,
               .digest = key ? digest_of(request) : (LsDigest){ "" },
               .lane = LS_LANE_LIVE,
               .made_at = request->made_at != LS_TIME_NONE ? &request->made_at : NULL,
           });
}

static bool awaits_ledger(const LsRequest *request)
{
    return !strstr(ls_text_or(ls_request_header(request, "Prefer"), ""), "respond-async");
}

LsOutbox *ls_request_outbox(const LsRequest *request)
{
    LsOutbox *outbox = ls_outbox_new(request->service, request->db, &request->caller);
    if (!awaits_ledger(request))
        ls_outbox_skip_confirming(outbox);
    return outbox;
}

static bool reply_receipt(LsRequest *request, unsigned status)
{
    return ls_reply_json(request, status, json_incref(ls_write_receipt(request->write)));
}

static bool answer_stored(LsRequest *request, GError **error)
{
    if (ls_write_origin(request->write)->key && !ls_write_check_key(request->write, request->db, error))
        return false;
    return request->once_stored ? request->once_stored(request, error)
                                : reply_receipt(request, request->status);
}

static void on_committed(const GError *error, bool in_ledger, void *data)
{
    LsRequest *request = data;
    if (error)
        ls_reply_error(request, error);
    else if (!in_ledger)
        reply_receipt(request, MHD_HTTP_ACCEPTED);
    else if (ls_write_origin(request->write)->key || (request->once_stored && !request->goes_on_quickly))
        ls_request_continue(request, answer_stored);
    else if (request->once_stored)
        request->once_stored(request, NULL);
    else
        reply_receipt(request, request->status);
}

static void on_committed_fully(const GError *error, bool in_ledger, void *request)
{
    g_autoptr(GError) late = NULL;
    if (!error && !in_ledger)
        ls_fail(&late, LS_ERROR_TRANSIENT, "the database has not confirmed the change");
    on_committed(late ? late : error, in_ledger, request);
}

bool ls_request_commit(LsRequest *request, unsigned status, LsHandler then)
{
    request->status = status;
    request->once_stored = then;
    ls_write_commit(request->write, awaits_ledger(request), on_committed, request);
    return true;
}

bool ls_request_commit_fully(LsRequest *request, LsHandler then)
{
    request->status = MHD_HTTP_NO_CONTENT;
    request->once_stored = then;
    ls_write_commit(request->write, true, on_committed_fully, request);
    return true;
}

bool ls_request_commit_and_hand_on(LsRequest *request, LsHandler then)
{
    request->goes_on_quickly = true;
    return ls_request_commit_fully(request, then);
}

LsTokenChange *ls_request_token_change(LsRequest *request)
{
    return request->token_change = ls_token_change_new(request->service, ls_auth_keyring(), &request->caller,
                                                       awaits_ledger(request), request);
}
