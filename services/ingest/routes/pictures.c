/* Pictures for the links that were fetched without them. */
#include "query/pictures.h"
#include "commands/tasks.h"
#include "common/config.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool get_estimate(LsRequest *request, GError **error)
{
    json_t *estimate = ls_pictures_estimate(request->db, error);
    if (estimate)
        json_object_set_new(estimate, "enabled", json_boolean(ls_setting_is_on("LIFESTREAM_PICTURES")));
    return ls_reply_found(request, estimate);
}

static bool keep_lacking(LsRequest *request, GError **error)
{
    return ls_command_keep_pictures(ls_request_write(request), request->db, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

const LsRoute ls_picture_routes[] = {
    { "GET", "/v1/pictures", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_estimate },
    { "POST", "/v1/pictures", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, keep_lacking },
    { 0 },
};
