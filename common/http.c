#include "common/http.h"

#include "common/text.h"

#include <glib-unix.h>

typedef struct {
    LsHttpDone done;
    void *data;
} Completion;

static CURLM *multi;
static guint timer;

/* A proxy cannot reach this machine's loopback, and must not see what is sent there. */
static void keep_loopback_direct(CURL *transfer)
{
    const char *direct = ls_text_or(g_getenv("no_proxy"), ls_text_or(g_getenv("NO_PROXY"), ""));
    g_autofree char *more = g_strconcat("localhost,127.0.0.0/8,::1,", direct, NULL);
    if (!g_str_equal(direct, "*"))
        curl_easy_setopt(transfer, CURLOPT_NOPROXY, more);
}

void ls_http_prepare(CURL *transfer, long connect_seconds)
{
    keep_loopback_direct(transfer);
    curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "lifestream/" LS_VERSION);
    curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT, connect_seconds);
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
}

static size_t collect(char *bytes, size_t size, size_t count, void *data)
{
    const LsHttpBody *body = data;
    if (body->bytes->len + count > body->limit)
        return 0;
    g_string_append_len(body->bytes, bytes, (gssize)count);
    return count;
}

void ls_http_collect(CURL *transfer, LsHttpBody *body)
{
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, body);
}

LsHeaderList *ls_http_add_header(LsHeaderList *headers, const char *name, const char *value)
{
    g_autofree char *line = value ? g_strconcat(name, ": ", value, NULL) : NULL;
    return line ? curl_slist_append(headers, line) : headers;
}

const char *ls_http_header(CURL *transfer, const char *name)
{
    struct curl_header *found = NULL;
    return curl_easy_header(transfer, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : NULL;
}

static void drive(curl_socket_t socket, int events)
{
    int count;
    curl_multi_socket_action(multi, socket, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(multi, &count));) {
        CURL *transfer = message->easy_handle;
        CURLcode result = message->data.result;
        g_autofree Completion *completion = NULL;
        curl_easy_getinfo(transfer, CURLINFO_PRIVATE, &completion);
        curl_multi_remove_handle(multi, transfer);
        completion->done(transfer, result, completion->data);
    }
}

static gboolean on_ready(int socket, GIOCondition condition, void *unused)
{
    drive(socket, (condition & (G_IO_IN | G_IO_HUP) ? CURL_CSELECT_IN : 0) |
                      (condition & G_IO_OUT ? CURL_CSELECT_OUT : 0) |
                      (condition & G_IO_ERR ? CURL_CSELECT_ERR : 0));
    return G_SOURCE_CONTINUE;
}

static int watch_socket(CURL *transfer, curl_socket_t socket, int what, void *unused, void *watch)
{
    if (watch) {
        g_source_destroy(watch);
        g_source_unref(watch);
    }
    if (what == CURL_POLL_REMOVE)
        return 0;
    GSource *source = g_unix_fd_source_new(socket, (what & CURL_POLL_IN ? G_IO_IN : 0) |
                                                       (what & CURL_POLL_OUT ? G_IO_OUT : 0));
    g_source_set_callback(source, G_SOURCE_FUNC(on_ready), NULL, NULL);
    g_source_attach(source, NULL);
    curl_multi_assign(multi, socket, source);
    return 0;
}

static gboolean on_timeout(void *unused)
{
    timer = 0;
    drive(CURL_SOCKET_TIMEOUT, 0);
    return G_SOURCE_REMOVE;
}

static int set_timer(CURLM *same, long delay_ms, void *unused)
{
    g_clear_handle_id(&timer, g_source_remove);
    if (delay_ms >= 0)
        timer = g_timeout_add((guint)delay_ms, on_timeout, NULL);
    return 0;
}

void ls_http_start(CURL *transfer, LsHttpDone done, void *data)
{
    if (!multi) {
        multi = curl_multi_init();
        curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
        curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timer);
        curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, 64L);
    }
    Completion *completion = g_new(Completion, 1);
    *completion = (Completion){ done, data };
    curl_easy_setopt(transfer, CURLOPT_PRIVATE, completion);
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_multi_add_handle(multi, transfer);
}
