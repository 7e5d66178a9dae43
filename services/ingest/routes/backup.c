/* The whole log out to a file, and back in. */
#include "common/backup.h"
#include "common/error.h"
#include "query/history/log.h"
#include "recovery/parts.h"
#include "recovery/recovery.h"
#include "services/ingest/auth.h"
#include "services/ingest/chunked.h"
#include "services/ingest/routes.h"

static bool get_backup(LsRequest *request, GError **error)
{
    LsDb *db = request->db;
    gint64 end;
    bool files = true;
    if (!ls_request_flag(request, "files", &files, error) || !ls_log_check_whole(db, error) ||
        !ls_log_position(db, NULL, &end, error))
        return false;
    LsChunkedReply *reply = ls_chunked_begin(request, "application/octet-stream", "lifestream.backup");
    ls_chunked_end(reply, ls_recovery_back_up(db, end, files, ls_chunked_send, reply));
    return true;
}

static GMappedFile *open_body(const LsRequest *request, LsBackupReader *backup, GError **error)
{
    if (request->spool < 0) {
        ls_fail(error, LS_ERROR_INVALID, "the body must be a backup");
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(request->spool, FALSE, error);
    if (file &&
        ls_backup_open(backup, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error))
        return g_steal_pointer(&file);
    return NULL;
}

static LsRecovery recovery_for(const LsRequest *request)
{
    return (LsRecovery){ request->db, ls_service_stream(request->service), ls_auth_keyring() };
}

/* Takes @effects, which may be NULL. */
static bool reply_counts(LsRequest *request, LsBackupReader backup, gint64 added, json_t *effects)
{
    LsDigest plan = ls_effects_digest(effects);
    return ls_reply_found(request, json_pack("{s:I, s:I, s:s*, s:o*}", "records", (json_int_t)backup.count,
                                             "added", (json_int_t)added, "plan", effects ? plan.text : NULL,
                                             "effects", effects));
}

static bool plan_recovery(LsRequest *request, GError **error)
{
    const LsRecovery recovery = recovery_for(request);
    LsBackupReader backup;
    gint64 added = 0;
    g_autoptr(GMappedFile) file = open_body(request, &backup, error);
    json_t *effects = file ? ls_recovery_plan(&recovery, backup, &added, error) : NULL;
    return effects && reply_counts(request, backup, added, effects);
}

/* @plan, which may be NULL, names the effects that the caller has seen. */
static bool check_agreed(const LsRecovery *recovery, LsBackupReader backup, const char *plan, GError **error)
{
    g_autoptr(json_t) effects = ls_recovery_plan(recovery, backup, &(gint64){ 0 }, error);
    if (!effects || json_array_size(effects) == 0)
        return effects != NULL;
    if (plan)
        return g_str_equal(plan, ls_effects_digest(effects).text) ||
               ls_fail(error, LS_ERROR_CONFLICT,
                       "plan: the effects are no longer those of that plan; POST /v1/recover/plan again");
    return ls_fail(error, LS_ERROR_CONFLICT,
                   "confirm: this backup would erase or publish something, or change who has access; "
                   "POST /v1/recover/plan lists what, and gives the plan to send with it");
}

static bool recover(LsRequest *request, GError **error)
{
    bool confirm = false, more = false;
    if (!ls_request_flag(request, "confirm", &confirm, error) ||
        !ls_request_flag(request, "more", &more, error))
        return false;
    const LsRecovery recovery = recovery_for(request);
    LsBackupReader backup;
    gint64 added = 0;
    g_autoptr(GMappedFile) file = open_body(request, &backup, error);
    const char *plan = ls_request_query(request, "plan");
    return file && ((confirm && !plan) || check_agreed(&recovery, backup, plan, error)) &&
           ls_recovery_load(&recovery, backup, more, &added, error) &&
           reply_counts(request, backup, added, NULL);
}

const LsRoute ls_backup_routes[] = {
    { "GET", "/v1/backup", LS_NEEDS_OWNER, LS_RUNS_LONG, 0, get_backup },
    { "POST", "/v1/recover", LS_NEEDS_OWNER, LS_RUNS_LONG, 1024 * LS_MIB, recover },
    { "POST", "/v1/recover/plan", LS_NEEDS_OWNER, LS_RUNS_LONG, 1024 * LS_MIB, plan_recovery },
    { 0 },
};
