/* lifestream-ingest: the one HTTP edge. Turns requests into events and answers reads from PostgreSQL,
 * which it never writes. */
#include "commands/order.h"
#include "common/config.h"
#include "query/search/searcher.h"
#include "services/ingest/auth.h"
#include "services/ingest/linkding/shown.h"
#include "services/ingest/routes.h"
#include "services/ingest/server.h"
#include "services/ingest/workers.h"

static const LsRoute *const routes[] = {
    ls_link_routes,
    ls_note_routes,
    ls_search_routes,
    ls_event_routes,
    ls_change_routes,
    ls_tag_routes,
    ls_work_routes,
    ls_version_routes,
    ls_check_routes,
    ls_picture_routes,
    ls_health_routes,
    ls_import_routes,
    ls_export_routes,
    ls_token_routes,
    ls_openapi_routes,
    ls_history_routes,
    ls_life_routes,
    ls_day_routes,
    ls_measurement_routes,
    ls_listen_routes,
    ls_place_routes,
    ls_calendar_routes,
    ls_opml_routes,
    ls_feed_routes,
    ls_rule_routes,
    ls_webhook_routes,
    ls_saved_search_routes,
    ls_recovery_routes,
    ls_backup_routes,
    ls_store_routes,
    ls_stored_file_routes,
    ls_session_routes,
    ls_public_routes,
    ls_asset_routes,
    NULL,
};

static const LsRoute *const public_routes[] = { ls_public_routes, ls_public_asset_routes,
                                                ls_stored_file_routes, NULL };

static const char *const schemes[] = { "Bearer", "Token", NULL };
static const LsProtocol api = { NULL, routes, schemes, ls_problem_json, "application/problem+json" };
static const LsProtocol public_page = { NULL, public_routes, schemes, ls_problem_json,
                                        "application/problem+json" };

static const LsProtocol *const protocols[] = { &ls_linkding_protocol,     &ls_opds_protocol,
                                               &ls_listenbrainz_protocol, &ls_owntracks_protocol,
                                               &ls_mcp_protocol,          &api };
static const LsProtocol *const public_protocols[] = { &public_page };

static bool start(LsService *service, GError **error)
{
    const char *public_listen = ls_setting("LIFESTREAM_PUBLIC_LISTEN");
    ls_order_start(service);
    ls_searcher_use(ls_service_stream(service));
    ls_shown_start(ls_service_stream(service));
    ls_workers_start();
    return ls_auth_start(service, error) &&
           ls_server_start(service, ls_setting("LIFESTREAM_LISTEN"), protocols, false, error) &&
           (!public_listen || ls_server_start(service, public_listen, public_protocols, true, error));
}

static bool is_ready(void)
{
    return ls_auth_is_ready() && ls_shown_is_ready();
}

int main(int argc, char **argv)
{
    const LsServiceSpec spec = {
        .name = "ingest", .summary = "Serves lifestream's HTTP API.", .start = start, .ready = is_ready
    };
    return ls_service_main(&spec, argc, argv);
}
