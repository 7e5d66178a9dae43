/* Writing notes and uploading files. From then on they are read and changed as links are. */
#include "commands/save.h"
#include "commands/upload.h"
#include "common/error.h"
#include "common/text.h"
#include "files/store.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"
#include "services/ingest/spooled.h"

static bool write_note(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_write_note(ls_request_write(request), body, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

static json_t *read_fields(const LsRequest *request)
{
    g_autoptr(GPtrArray) tags = ls_request_values(request, "tag");
    return json_pack("{s:s*, s:s*, s:s*, s:o}", "title", ls_request_query(request, "title"), "note",
                     ls_request_query(request, "note"), "source_context",
                     ls_request_query(request, "source_context"), "tags",
                     ls_json_from_strings((const char *const *)tags->pdata, tags->len));
}

static bool check_body(const LsRequest *request, GError **error)
{
    const char *type = ls_text_or(ls_request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE), "");
    if (g_str_has_prefix(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
        return ls_fail(error, LS_ERROR_INVALID, "the body must be the file itself, not a form");
    return ls_spooled_check(request, error);
}

static bool upload_file(LsRequest *request, GError **error)
{
    g_autofree char *name = ls_upload_name(ls_text_or(ls_request_query(request, "name"), ""), error);
    g_autofree LsFile *file =
        name && check_body(request, error) ? ls_upload_store(request->spool, name, error) : NULL;
    if (!file)
        return false;
    /* What tells this request from another with the same Idempotency-Key. */
    g_autoptr(json_t) fields = read_fields(request);
    g_autofree char *dumped = ls_json_dump(fields);
    request->argument = g_strjoin("\n", file->sha256, name, dumped, NULL);
    return ls_command_add_file(ls_request_write(request), file, fields, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

const LsRoute ls_note_routes[] = {
    { "POST", "/v1/notes", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 4 * LS_MIB, write_note },
    { "POST", "/v1/files", LS_NEEDS_SAVE, LS_RUNS_LONG, (size_t)LS_FILE_MAX_BYTES, upload_file },
    { 0 },
};
