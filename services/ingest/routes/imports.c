/* Uploading a file to import, and following or taking back an import. */
#include "common/error.h"
#include "common/text.h"
#include "import/importer.h"
#include "import/log.h"
#include "import/report.h"
#include "import/withdraw.h"
#include "services/ingest/chunked.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"
#include "services/ingest/spooled.h"

#include <sys/mman.h>

#define MAX_NAME_BYTES 255

typedef struct {
    LsRequest *request;
    GMappedFile *file;
    bool streams;
    bool streams_entries;
    LsChunkedReply
        *reply; /* begun with the first line, so that a file that is refused gets a status that says so */
} Upload;

/* The strings are copied, since the query goes once a streamed answer has begun. */
static const char *read_text(const LsRequest *request, const char *name, GStringChunk *strings)
{
    const char *text = ls_request_query(request, name);
    return text ? g_string_chunk_insert_len(strings, text, (gssize)ls_text_fit(text, MAX_NAME_BYTES)) : NULL;
}

static bool read_options(Upload *upload, LsImportOptions *options, GStringChunk *strings, GError **error)
{
    static const char *const names[] = { "dry_run",  "fetch", "folders", "keep_visibility", "stream", "name",
                                         "encoding", "tag",   NULL };
    const LsRequest *request = upload->request;
    if (!ls_request_check_options(request, names, error))
        return false;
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
    if (!upload->reply)
        upload->reply = ls_chunked_begin(upload->request, "application/x-ndjson", NULL);
    g_autoptr(json_t) line = json_pack("{s:o}", key, value);
    ls_chunked_send_line(line, upload->reply);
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
    ls_chunked_end(upload->reply, true);
    return true;
}

static bool answer_failure(Upload *upload, GError *failure, GError **error)
{
    if (!upload->reply) {
        g_propagate_error(error, failure);
        return false;
    }
    g_autofree char *detail = g_utf8_make_valid(failure->message, -1);
    send_line(upload, "error", json_pack("{s:i, s:s}", "status", ls_error_status(failure), "detail", detail));
    g_error_free(failure);
    ls_chunked_end(upload->reply, true);
    return true;
}

static bool upload_file(LsRequest *request, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(MAX_NAME_BYTES);
    Upload upload = { request };
    LsImportOptions options;
    if (!read_options(&upload, &options, strings, error))
        return false;
    g_autoptr(GMappedFile) file = ls_spooled_map(request, error);
    if (!file)
        return false;
    upload.file = file;

    g_autoptr(LsOutbox) outbox = ls_request_outbox(request);
    GError *failure = NULL;
    json_t *report = ls_import_run(file, &options, request->db, outbox,
                                   (LsImportWatcher){ on_batch_done, &upload }, &failure);
    return report ? answer(&upload, report, ls_outbox_confirm(outbox))
                  : answer_failure(&upload, failure, error);
}

static bool list_imports(LsRequest *request, GError **error)
{
    json_t *imports = ls_import_log_list(request->db, error);
    return imports && ls_reply_found(request, ls_page_new(imports, NULL));
}

static bool get_import(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_import_log_find(request->db, request->argument, error));
}

static bool withdraw(LsRequest *request, json_t *(*how)(LsDb *, LsOutbox *, const char *, GError **),
                     GError **error)
{
    g_autoptr(LsOutbox) outbox = ls_outbox_new(request->service, request->db, &request->caller);
    json_t *counts = how(request->db, outbox, request->argument, error);
    return counts &&
           ls_reply_json(request, ls_outbox_confirm(outbox) ? MHD_HTTP_OK : MHD_HTTP_ACCEPTED, counts);
}

static bool cancel_import(LsRequest *request, GError **error)
{
    return withdraw(request, ls_import_cancel, error);
}

static bool undo_import(LsRequest *request, GError **error)
{
    return withdraw(request, ls_import_undo, error);
}

const LsRoute ls_import_routes[] = {
    { "POST", "/v1/imports", LS_NEEDS_FULL, LS_RUNS_LONG, 16384 * LS_MIB, upload_file },
    { "GET", "/v1/imports", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_imports },
    { "GET", "/v1/imports/{correlation_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_import },
    { "POST", "/v1/imports/{correlation_id}/cancel", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, cancel_import },
    { "POST", "/v1/imports/{correlation_id}/undo", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, undo_import },
    { 0 },
};
