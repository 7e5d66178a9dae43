/* Every route, a table for each part of the API. A table ends with a row without a method. */
#pragma once

#include "services/ingest/request.h"

#define LS_KIB ((size_t)1024)
#define LS_MIB (1024 * LS_KIB)

extern const LsProtocol ls_linkding_protocol;
extern const LsProtocol ls_mcp_protocol;
extern const LsProtocol ls_opds_protocol;
extern const LsProtocol ls_listenbrainz_protocol;
extern const LsProtocol ls_owntracks_protocol;

extern const LsRoute ls_health_routes[];
extern const LsRoute ls_link_routes[];
extern const LsRoute ls_note_routes[];
extern const LsRoute ls_search_routes[];
extern const LsRoute ls_change_routes[];
extern const LsRoute ls_tag_routes[];
extern const LsRoute ls_event_routes[];
extern const LsRoute ls_work_routes[];
extern const LsRoute ls_version_routes[];
extern const LsRoute ls_check_routes[];
extern const LsRoute ls_picture_routes[];
extern const LsRoute ls_import_routes[];
extern const LsRoute ls_export_routes[];
extern const LsRoute ls_token_routes[];
extern const LsRoute ls_openapi_routes[];
extern const LsRoute ls_history_routes[];
extern const LsRoute ls_life_routes[];
extern const LsRoute ls_day_routes[];
extern const LsRoute ls_measurement_routes[];
extern const LsRoute ls_listen_routes[];
extern const LsRoute ls_place_routes[];
extern const LsRoute ls_calendar_routes[];
extern const LsRoute ls_opml_routes[];
extern const LsRoute ls_feed_routes[];
extern const LsRoute ls_rule_routes[];
extern const LsRoute ls_webhook_routes[];
extern const LsRoute ls_saved_search_routes[];
extern const LsRoute ls_recovery_routes[];
extern const LsRoute ls_backup_routes[];
extern const LsRoute ls_store_routes[];
extern const LsRoute ls_stored_file_routes[];
extern const LsRoute ls_asset_routes[];
extern const LsRoute ls_session_routes[];
extern const LsRoute ls_public_routes[];
extern const LsRoute ls_public_asset_routes[];
