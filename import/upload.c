/* POST /v1/imports */
#include "common/error.h"
#include "common/text.h"
#include "import/handlers.h"
#include "import/importer.h"
#include "import/report.h"
#include "services/ingest/outflow.h"

#include <string.h>
#include <sys/mman.h>

#define MAX_NAME_BYTES 255

typedef struct {
    LsRequest *request;
    GMappedFile *file;
    bool streams;
    bool streams_entries;
    LsOutflow
        *flow; /* begun with the first line, so that a file that is refused gets a status that says so */
} Upload;

static enum MHD_Result find_unknown(void *unknown, enum MHD_ValueKind kind, const char *key,
                                    const char *value)
{
    static const char *const names[] = { "dry_run",  "fetch", "folders", "keep_visibility", "stream", "name",
                                         "encoding", "tag",   NULL };
    if (!g_strv_contains(names, key) || !value)
        *(const char **)unknown = key;
    return MHD_YES;
}

/* The strings are copied, since the query goes once a streamed answer has begun. */
static const char *read_text(const LsRequest *request, const char *name, GStringChunk *strings)
{
    const char *text = ls_request_query(request, name);
    return text ? g_string_chunk_insert_len(strings, text, (gssize)ls_text_fit(text, MAX_NAME_BYTES)) : NULL;
}

static bool read_options(Upload *upload, LsImportOptions *options, GStringChunk *strings, GError **error)
{
    const LsRequest *request = upload->request;
    /* A misspelt dry_run must not import. */
    const char *unknown = NULL;
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, find_unknown, &unknown);
    if (unknown)
        return ls_fail(error, LS_ERROR_INVALID, "%s: not an option of an import, or it has no value",
                       unknown);
    const char *stream = ls_request_query(request, "stream");
    upload->streams = stream != NULL;
    upload->streams_entries = g_strcmp0(stream, "entries") == 0;
    if (stream && !upload->streams_entries && !g_str_equal(stream, "progress"))
        return ls_fail(error, LS_ERROR_INVALID, "stream: must be progress or entries");

    *options = (LsImportOptions){
        .name = read_text(request, "name", strings),
        .encoding = read_text(request, "encoding", strings),
        .tag = read_text(request, "tag", strings),
        .fetch = true,
        .folders = true,
    };
    return ls_request_flag(request, "dry_run", &options->dry_run, error) &&
           ls_request_flag(request, "fetch", &options->fetch, error) &&
           ls_request_flag(request, "folders", &options->folders, error) &&
           ls_request_flag(request, "keep_visibility", &options->keep_visibility, error);
}

/* Takes @value. The import goes on if the client has gone. */
static void send_line(Upload *upload, const char *key, json_t *value)
{
    if (!upload->flow)
        upload->flow = ls_outflow_begin(upload->request, "application/x-ndjson", NULL);
    g_autoptr(json_t) line = json_pack("{s:o}", key, value);
    g_autoptr(GString) text = g_string_new(NULL);
    ls_json_append(text, line);
    g_string_append_c(text, '\n');
    ls_outflow_write(upload->flow, text->str, text->len);
}

static void on_batch_done(const GPtrArray *entries, json_t *progress, void *data)
{
    Upload *upload = data;
    /* Otherwise all of the file that has been read would count as our memory. */
    madvise(g_mapped_file_get_contents(upload->file), g_mapped_file_get_length(upload->file), MADV_DONTNEED);
    for (guint i = 0; upload->streams_entries && i < entries->len; i++)
        send_line(upload, "entry", ls_import_entry_json(entries->pdata[i]));
    if (upload->streams)
        send_line(upload, "progress", json_incref(progress));
    json_decref(progress);
}

static bool answer(Upload *upload, json_t *report, bool confirmed)
{
    bool wrote = ls_json_text(report, "correlation_id") != NULL;
    bool pending = wrote && !confirmed;
    if (!upload->streams)
        return ls_reply_json(upload->request,
                             pending ? MHD_HTTP_ACCEPTED
                             : wrote ? MHD_HTTP_CREATED
                                     : MHD_HTTP_OK,
                             report);
    if (pending)
        json_object_set_new(report, "accepted", json_true());
    send_line(upload, "report", report);
    ls_outflow_end(upload->flow, true);
    return true;
}

static bool answer_failure(Upload *upload, GError *failure, GError **error)
{
    if (!upload->flow) {
        g_propagate_error(error, failure);
        return false;
    }
    g_autofree char *detail = g_utf8_make_valid(failure->message, -1);
    send_line(upload, "error", json_pack("{s:i, s:s}", "status", ls_error_status(failure), "detail", detail));
    g_error_free(failure);
    ls_outflow_end(upload->flow, true);
    return true;
}

bool ls_import_upload(LsRequest *request, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(MAX_NAME_BYTES);
    Upload upload = { request };
    LsImportOptions options;
    if (!read_options(&upload, &options, strings, error))
        return false;
    if (request->spooled_bytes == 0)
        return ls_fail(error, LS_ERROR_INVALID, "the file is empty");
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(request->spool, FALSE, error);
    if (!file)
        return false;
    upload.file = file;

    g_autoptr(LsOutbox) outbox = ls_outbox_new(request);
    if (strstr(ls_text_or(ls_request_header(request, "Prefer"), ""), "respond-async"))
        ls_outbox_skip_confirming(outbox);
    GError *failure = NULL;
    json_t *report = ls_import_run(file, &options, request->db, outbox,
                                   (LsImportWatcher){ on_batch_done, &upload }, &failure);
    return report ? answer(&upload, report, ls_outbox_confirm(outbox))
                  : answer_failure(&upload, failure, error);
}
