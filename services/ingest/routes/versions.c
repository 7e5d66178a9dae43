/* The texts that an entry has had, and the documents that they were read from. */
#include "query/versions.h"
#include "commands/versions.h"
#include "common/error.h"
#include "common/text.h"
#include "reader/source.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool list_versions(LsRequest *request, GError **error)
{
    g_autoptr(LsVersions) versions = ls_versions_load(request->db, request->argument, error);
    return versions && ls_reply_found(request, ls_versions_list(versions));
}

static bool get_version(LsRequest *request, GError **error)
{
    g_autoptr(LsVersions) versions = ls_versions_load_around(request->db, request->argument, error);
    return versions && ls_reply_found(request, ls_versions_get(versions, request->argument, error));
}

static bool restore_version(LsRequest *request, GError **error)
{
    return ls_command_restore_version(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static const char *extension_of(const char *media_type)
{
    if (g_str_equal(media_type, "application/pdf"))
        return "pdf";
    return g_str_has_prefix(media_type, "text/") && !strstr(media_type, "html") ? "txt" : "html";
}

/* It is a stranger's markup, scripts and all, so no browser may take it for a page of ours. */
static bool get_source(LsRequest *request, GError **error)
{
    guint64 part = 1;
    if (!g_ascii_string_to_unsigned(ls_text_or(ls_request_query(request, "part"), "1"), 10, 1, G_MAXINT,
                                    &part, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "part: must be a number from 1");
    g_autoptr(LsVersions) versions = ls_versions_load(request->db, request->argument, error);
    const Ls__Source *source =
        versions ? ls_versions_source(versions, ls_request_query(request, "version"), (guint)part, error)
                 : NULL;
    GBytes *bytes = source ? ls_source_read(source, error) : NULL;
    if (!bytes)
        return false;
    size_t length;
    void *data = g_bytes_unref_to_data(bytes, &length);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(length, data, g_free);
    g_autofree char *disposition = g_strdup_printf("attachment; filename=\"source-%.8s.%s\"",
                                                   source->file->sha256, extension_of(source->media_type));
    ls_response_describe(response, "application/octet-stream");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'");
    return ls_reply(request, MHD_HTTP_OK, response);
}

const LsRoute ls_version_routes[] = {
    { "GET", "/v1/links/{subject_id}/versions", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_versions },
    { "GET", "/v1/links/{subject_id}/source", LS_NEEDS_READ, LS_RUNS_LONG, 0, get_source },
    { "GET", "/v1/versions/{id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_version },
    { "POST", "/v1/versions/{id}/restore", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, restore_version },
    { 0 },
};
