#include "services/ingest/outflow.h"

#include <string.h>

#define BLOCK_BYTES ((size_t)64 * 1024)
#define FULL_BYTES (4 * BLOCK_BYTES)

/* The writer and the server each hold a reference. */
struct LsOutflow {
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

static void clear_flow(void *data)
{
    LsOutflow *flow = data;
    g_string_free(flow->buffer, TRUE);
    g_mutex_clear(&flow->lock);
    g_cond_clear(&flow->drained);
}

static ssize_t give_bytes(void *data, uint64_t offset, char *out, size_t room)
{
    LsOutflow *flow = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&flow->lock);
    size_t length = MIN(room, flow->buffer->len - flow->sent);
    if (length == 0) {
        flow->suspended = flow->ending == 0;
        if (flow->suspended)
            MHD_suspend_connection(flow->connection);
        return flow->ending;
    }
    memcpy(out, flow->buffer->str + flow->sent, length);
    flow->sent += length;
    if (flow->sent == flow->buffer->len) {
        g_string_truncate(flow->buffer, 0);
        flow->sent = 0;
        g_cond_signal(&flow->drained);
    }
    return (ssize_t)length;
}

static void on_client_gone(void *data)
{
    LsOutflow *flow = data;
    g_mutex_lock(&flow->lock);
    flow->client_gone = true;
    g_cond_signal(&flow->drained);
    g_mutex_unlock(&flow->lock);
    g_atomic_rc_box_release_full(flow, clear_flow);
}

LsOutflow *ls_outflow_begin(LsRequest *request, const char *content_type, const char *file_name)
{
    LsOutflow *flow = g_atomic_rc_box_new0(LsOutflow);
    flow->request = ls_request_ref(request);
    flow->connection = request->connection;
    flow->buffer = g_string_new(NULL);
    g_mutex_init(&flow->lock);
    g_cond_init(&flow->drained);

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_BYTES, give_bytes, g_atomic_rc_box_acquire(flow), on_client_gone);
    ls_response_describe(response, content_type);
    /* Asks a proxy in front of us not to hold the answer back. */
    MHD_add_response_header(response, "X-Accel-Buffering", "no");
    if (file_name) {
        g_autofree char *disposition = g_strdup_printf("attachment; filename=\"%s\"", file_name);
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
    }
    ls_reply(request, MHD_HTTP_OK, response);
    return flow;
}

static void wake_server(LsOutflow *flow)
{
    if (flow->suspended)
        MHD_resume_connection(flow->connection);
    flow->suspended = false;
}

bool ls_outflow_write(LsOutflow *flow, const char *bytes, size_t length)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&flow->lock);
    while (!flow->client_gone && flow->buffer->len >= FULL_BYTES)
        g_cond_wait(&flow->drained, &flow->lock);
    if (flow->client_gone)
        return false;
    g_string_append_len(flow->buffer, bytes, (gssize)length);
    wake_server(flow);
    return true;
}

bool ls_outflow_is_full(LsOutflow *flow)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&flow->lock);
    return !flow->client_gone && flow->buffer->len >= FULL_BYTES;
}

void ls_outflow_end(LsOutflow *flow, bool complete)
{
    g_mutex_lock(&flow->lock);
    flow->ending = complete ? MHD_CONTENT_READER_END_OF_STREAM : MHD_CONTENT_READER_END_WITH_ERROR;
    wake_server(flow);
    g_mutex_unlock(&flow->lock);
    ls_request_unref(flow->request);
    g_atomic_rc_box_release_full(flow, clear_flow);
}
