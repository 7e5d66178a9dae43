/* Reading stored files, checking them, and putting them back. */
#include "services/ingest/routes.h"
#include "common/error.h"
#include "recovery/files.h"
#include "services/ingest/auth.h"
#include "services/ingest/chunked.h"
#include "services/ingest/store/delivery.h"

/* Only those who may read learn whether there is such a file. */
static bool refuse_file(const LsRequest *request, GError **error)
{
    if (request->caller.may_read || request->public_only)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such file");
    if (request->caller.token)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "this token may only save");
    return ls_auth_check_ready(error) &&
           ls_fail(error, LS_ERROR_UNAUTHORIZED, "a file that is not shared needs a token that may read");
}

static bool get_file(LsRequest *request, GError **error)
{
    const char *statement = request->caller.may_read ? "services/ingest/store/find-file"
                                                     : "services/ingest/store/find-shared-file";
    g_autoptr(PGresult) row = ls_db_run(request->db, statement, LS_PARAMS(request->argument), error);
    if (!row)
        return false;
    if (PQntuples(row) == 0)
        return refuse_file(request, error);
    const LsServedFile file = { request->argument, (guint64)ls_db_int(row, 0, 0), ls_db_text(row, 0, 1),
                                ls_db_text(row, 0, 2) };
    return ls_deliver_file(request, &file, error);
}

static bool put_file(LsRequest *request, GError **error)
{
    return ls_recovery_put_file(request->db, request->argument, request->spool, error) &&
           ls_reply_json(request, MHD_HTTP_NO_CONTENT, NULL);
}

static bool check_store(LsRequest *request, GError **error)
{
    LsDb *db = request->db;
    bool quick = false;
    if (!ls_request_flag(request, "quick", &quick, error))
        return false;
    g_autofree char *only = g_strdup(ls_request_query(request, "sha256"));
    LsChunkedReply *reply = ls_chunked_begin(request, "application/jsonl", NULL);
    ls_recovery_check_files(db, only, quick, ls_chunked_send_line, reply);
    ls_chunked_end(reply, true);
    return true;
}

const LsRoute ls_stored_file_routes[] = {
    { "GET", "/v1/files/{sha256}", LS_NEEDS_NOTHING, LS_RUNS_FOR_ANYONE, 0, get_file },
    { 0 },
};

const LsRoute ls_store_routes[] = {
    { "POST", "/v1/store/check", LS_NEEDS_OWNER, LS_RUNS_LONG, LS_KIB, check_store },
    { "PUT", "/v1/store/{sha256}", LS_NEEDS_OWNER, LS_RUNS_LONG, LS_FILE_MAX_BYTES, put_file },
    { 0 },
};
