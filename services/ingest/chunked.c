#include "services/ingest/chunked.h"

#include <string.h>

#define BLOCK_BYTES ((size_t)64 * 1024)
#define FULL_BYTES (4 * BLOCK_BYTES)

/* The writer and the server each hold a reference. */
struct LsChunkedReply {
    LsRequest *request;
    struct MHD_Connection *connection;
    GMutex lock;
    GCond drained;
    GString *buffer;
    size_t sent; /* of the buffer */
    bool suspended;
    bool client_gone;
    ssize_t ending; /* 0 until the writer has ended it */
};

static void clear_reply(void *data)
{
    LsChunkedReply *reply = data;
    g_string_free(reply->buffer, TRUE);
    g_mutex_clear(&reply->lock);
    g_cond_clear(&reply->drained);
}

static ssize_t give_bytes(void *data, uint64_t offset, char *out, size_t room)
{
    LsChunkedReply *reply = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reply->lock);
    size_t length = MIN(room, reply->buffer->len - reply->sent);
    if (length == 0) {
        reply->suspended = reply->ending == 0;
        if (reply->suspended)
            MHD_suspend_connection(reply->connection);
        return reply->ending;
    }
    memcpy(out, reply->buffer->str + reply->sent, length);
    reply->sent += length;
    if (reply->sent == reply->buffer->len) {
        g_string_truncate(reply->buffer, 0);
        reply->sent = 0;
        g_cond_signal(&reply->drained);
    }
    return (ssize_t)length;
}

static void on_client_gone(void *data)
{
    LsChunkedReply *reply = data;
    g_mutex_lock(&reply->lock);
    reply->client_gone = true;
    g_cond_signal(&reply->drained);
    g_mutex_unlock(&reply->lock);
    g_atomic_rc_box_release_full(reply, clear_reply);
}

LsChunkedReply *ls_chunked_begin(LsRequest *request, const char *content_type, const char *file_name)
{
    LsChunkedReply *reply = g_atomic_rc_box_new0(LsChunkedReply);
    reply->request = ls_request_ref(request);
    reply->connection = request->connection;
    reply->buffer = g_string_new(NULL);
    g_mutex_init(&reply->lock);
    g_cond_init(&reply->drained);

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_BYTES, give_bytes, g_atomic_rc_box_acquire(reply), on_client_gone);
    ls_response_describe(response, content_type);
    /* Asks a proxy in front of us not to hold the answer back. */
    MHD_add_response_header(response, "X-Accel-Buffering", "no");
    if (file_name) {
        g_autofree char *disposition = g_strdup_printf("attachment; filename=\"%s\"", file_name);
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
    }
    ls_reply(request, MHD_HTTP_OK, response);
    return reply;
}

static void wake_server(LsChunkedReply *reply)
{
    if (reply->suspended)
        MHD_resume_connection(reply->connection);
    reply->suspended = false;
}

bool ls_chunked_write(LsChunkedReply *reply, const char *bytes, size_t length)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reply->lock);
    while (!reply->client_gone && reply->buffer->len >= FULL_BYTES)
        g_cond_wait(&reply->drained, &reply->lock);
    if (reply->client_gone)
        return false;
    g_string_append_len(reply->buffer, bytes, (gssize)length);
    wake_server(reply);
    return true;
}

bool ls_chunked_send_line(const json_t *value, void *reply)
{
    g_autoptr(GString) line = g_string_new(NULL);
    ls_json_append(line, value);
    g_string_append_c(line, '\n');
    return ls_chunked_write(reply, line->str, line->len);
}

bool ls_chunked_send(const char *bytes, size_t length, void *reply)
{
    return ls_chunked_write(reply, bytes, length);
}

bool ls_chunked_is_full(LsChunkedReply *reply)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reply->lock);
    return !reply->client_gone && reply->buffer->len >= FULL_BYTES;
}

void ls_chunked_end(LsChunkedReply *reply, bool complete)
{
    g_mutex_lock(&reply->lock);
    reply->ending = complete ? MHD_CONTENT_READER_END_OF_STREAM : MHD_CONTENT_READER_END_WITH_ERROR;
    wake_server(reply);
    g_mutex_unlock(&reply->lock);
    ls_request_unref(reply->request);
    g_atomic_rc_box_release_full(reply, clear_reply);
}
