/* The API's own description. tests/behaviour/test_openapi.py holds it against the routes. */
#include "services/ingest/routes.h"

#include <gio/gio.h>

static bool get_description(LsRequest *request, GError **error)
{
    g_autoptr(GBytes) file = g_resources_lookup_data("/lifestream/services/ingest/openapi.yaml", 0, error);
    return file && ls_reply(request, MHD_HTTP_OK,
                            ls_response_new(g_string_new(g_bytes_get_data(file, NULL)), "application/yaml"));
}

const LsRoute ls_openapi_routes[] = {
    { "GET", "/v1/openapi.yaml", LS_NEEDS_TOKEN, LS_RUNS_QUICKLY, 0, get_description },
    { 0 },
};
