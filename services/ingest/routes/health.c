/* Liveness, readiness, and the state of the whole pipeline. */
#include "commands/status.h"
#include "common/error.h"
#include "services/ingest/auth.h"
#include "services/ingest/linkding/shown.h"
#include "services/ingest/routes.h"
#include "services/ingest/workers.h"

static bool get_liveness(LsRequest *request, GError **error)
{
    return ls_reply_found(request, json_pack("{s:s}", "status", "alive"));
}

static void reply_readiness(LsRequest *request, json_t *answers)
{
    g_autoptr(GError) error = NULL;
    if (!json_is_true(answers))
        ls_fail(&error, LS_ERROR_TRANSIENT, "PostgreSQL is not available");
    else if (!ls_auth_is_settled())
        ls_auth_fail_unread(&error);

    if (error)
        ls_reply_error(request, error);
    else
        ls_reply_found(request, json_pack("{s:s}", "status", "ready"));
}

static bool get_readiness(LsRequest *request, GError **error)
{
    /* Anyone may ask, so the causes stay in /v1/status. */
    if (!ls_stream_is_ready(ls_service_stream(request->service)))
        return ls_fail(error, LS_ERROR_TRANSIENT, "NATS is not available");
    if (!ls_auth_is_ready())
        return ls_fail(error, LS_ERROR_TRANSIENT, "the tokens have not been read yet");
    if (!ls_shown_is_ready())
        return ls_fail(error, LS_ERROR_TRANSIENT, "the other copies have not been heard from yet");
    return ls_probe_database(request, reply_readiness);
}

static void reply_status(LsRequest *request, json_t *status)
{
    ls_reply_found(request, json_incref(status));
}

static bool get_status(LsRequest *request, GError **error)
{
    static LsProbe probe = { .look = ls_pipeline_status };
    return ls_probe_ask(&probe, request, reply_status);
}

const LsRoute ls_health_routes[] = {
    { "GET", "/healthz", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_liveness },
    { "GET", "/readyz", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, get_readiness },
    { "GET", "/v1/status", LS_NEEDS_READ, LS_RUNS_QUICKLY, 0, get_status },
    { 0 },
};
