/* One thread takes every connection of a listener. It admits or refuses a request by its headers, gathers the
 * body, and suspends the connection until a handler has answered. */
#include "services/ingest/server.h"

#include "common/config.h"
#include "common/error.h"
#include "common/listener.h"
#include "common/metrics.h"
#include "services/ingest/auth.h"
#include "services/ingest/connections.h"
#include "services/ingest/unread-body.h"
#include "services/ingest/workers.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define IDLE_SECONDS 30
#define HEADER_BYTES (64 * 1024)
/* Of all the bodies in memory together. Small ones are always let in, so that uploads cannot starve saves. */
#define MAX_BUFFERED_BYTES ((size_t)512 * 1024 * 1024)
#define SMALL_BODY_BYTES ((size_t)64 * 1024)

typedef struct {
    LsService *service;
    const LsProtocol *const *protocols;
    bool public_only;
    LsConnections connections;
} Server;

static atomic_size_t buffered_bytes;

static bool ends_alike(const char *pattern, const char *path)
{
    size_t length = strlen(path);
    return strncmp(pattern, path, length) == 0 && (!pattern[length] || g_str_equal(pattern + length, "/"));
}

static bool matches(const char *pattern, const char *path, char **argument)
{
    size_t fixed = strcspn(pattern, "{");
    if (!pattern[fixed])
        return ends_alike(pattern, path);
    if (strncmp(pattern, path, fixed) != 0)
        return false;
    size_t length = strcspn(path + fixed, "/");
    if (length == 0 || !ends_alike(strchr(pattern, '}') + 1, path + fixed + length))
        return false;
    *argument = g_strndup(path + fixed, length);
    return true;
}

static const LsProtocol *find_protocol(const Server *server, const char *path)
{
    const LsProtocol *const *protocol = server->protocols;
    while ((*protocol)->owns && !(*protocol)->owns(path))
        protocol++;
    return *protocol;
}

/* If the path has no route for @method, @allowed gets the methods that it has. */
static const LsRoute *find_route(const LsProtocol *protocol, const char *method, const char *path,
                                 char **argument, GString *allowed)
{
    method = g_str_equal(method, "HEAD") ? "GET" : method;
    for (const LsRoute *const *table = protocol->routes; *table; table++) {
        for (const LsRoute *route = *table; route->method; route++) {
            g_autofree char *segment = NULL;
            if (!matches(route->path, path, &segment))
                continue;
            if (g_str_equal(route->method, method)) {
                *argument = g_steal_pointer(&segment);
                return route;
            }
            if (!strstr(allowed->str, route->method))
                g_string_append_printf(allowed, "%s%s", allowed->len > 0 ? ", " : "", route->method);
        }
    }
    return NULL;
}

static enum MHD_Result note_bad_text(void *bad, enum MHD_ValueKind kind, const char *key, size_t key_length,
                                     const char *value, size_t length)
{
    *(bool *)bad |= value && !g_utf8_validate_len(value, length, NULL);
    return MHD_YES;
}

static guint64 announced_length(const LsRequest *request)
{
    const char *length = ls_request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length ? g_ascii_strtoull(length, NULL, 10) : 0;
}

static bool check_size(const LsRequest *request, guint64 length, GError **error)
{
    if (length > request->route->max_body)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "the body is larger than %zu bytes",
                       request->route->max_body);
    return length <= SMALL_BODY_BYTES || buffered_bytes < MAX_BUFFERED_BYTES ||
           ls_fail(error, LS_ERROR_TRANSIENT, "too many large requests are under way");
}

static void refuse(LsRequest *request, unsigned status, const char *detail)
{
    request->status = status;
    request->response = ls_response_refusal(request, status, detail);
}

static bool read_made_at(LsRequest *request, GError **error)
{
    const char *text = ls_request_header(request, "Lifestream-Made-At");
    request->made_at = LS_TIME_NONE;
    if (!text || ls_time_parse(text, &request->made_at, error))
        return true;
    g_prefix_error(error, "Lifestream-Made-At: ");
    return false;
}

/* Decides all that the headers can, before a byte of the body is read. */
static void admit(const Server *server, LsRequest *request, const char *method, const char *path)
{
    bool bad_text = !g_utf8_validate(path, -1, NULL);
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, note_bad_text, &bad_text);
    g_autoptr(GString) allowed = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    request->public_only = server->public_only;
    request->began = g_get_monotonic_time();
    request->protocol = find_protocol(server, path);
    request->route = find_route(request->protocol, method, path, &request->argument, allowed);

    if (!request->route && allowed->len == 0) {
        refuse(request, MHD_HTTP_NOT_FOUND, "there is nothing at this path");
    } else if (!request->route) {
        refuse(request, MHD_HTTP_METHOD_NOT_ALLOWED, "this path does not take that method");
        MHD_add_response_header(request->response, MHD_HTTP_HEADER_ALLOW, allowed->str);
    } else if (!ls_auth_check(request, &error) || !check_size(request, announced_length(request), &error) ||
               !read_made_at(request, &error)) {
        refuse(request, ls_error_status(error), error->message);
    } else if (bad_text) {
        refuse(request, MHD_HTTP_BAD_REQUEST, "the path and the query must be UTF-8 without NUL");
    }
}

static bool keep_bytes(LsRequest *request, const char *bytes, size_t length, GError **error)
{
    if (request->route->runs != LS_RUNS_LONG) {
        g_string_append_len(request->body, bytes, (gssize)length);
        buffered_bytes += length;
        return true;
    }
    if (request->spool < 0) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), "lifestream-XXXXXX", NULL);
        request->spool = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
        unlink(path);
    }
    if (request->spool < 0 ||
        pwrite(request->spool, bytes, length, (off_t)request->spooled_bytes) != (ssize_t)length)
        return ls_fail(error, LS_ERROR_TRANSIENT, "there is no room for the body in %s", g_get_tmp_dir());
    request->spooled_bytes += length;
    return true;
}

/* A chunked body shows its size only as it comes, and nothing can be answered before its end. */
static enum MHD_Result gather(LsRequest *request, const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    if (!request->response) {
        if (check_size(request, request->body->len + request->spooled_bytes + length, &error) &&
            keep_bytes(request, bytes, length, &error))
            return MHD_YES;
        refuse(request, ls_error_status(error), error->message);
    }
    request->refused_bytes += length;
    return request->refused_bytes <= MAX_BUFFERED_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result answer(LsRequest *request)
{
    const char *route = request->route ? request->route->path : "none";
    ls_measure(LS_METRIC_HTTP_REQUESTS, 1, route, ls_db_number(request->status).text);
    ls_measure(LS_METRIC_HTTP_SECONDS, ls_seconds_since(request->began), route, NULL);
    if (request->write && request->status < MHD_HTTP_MULTIPLE_CHOICES)
        MHD_add_response_header(request->response, "Lifestream-Change",
                                ls_write_correlation_id(request->write));
    return MHD_queue_response(request->connection, request->status, request->response);
}

static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *length,
                                  void **slot)
{
    Server *server = data;
    LsRequest *request = *slot;
    if (!request) {
        request = *slot = ls_request_new(server->service, connection);
        admit(server, request, method, path);
        if (request->caller.token)
            ls_connections_note_token(&server->connections, connection);
        bool long_body = announced_length(request) > SMALL_BODY_BYTES ||
                         ls_request_header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING);
        if (!request->response || !long_body)
            return MHD_YES;
        ls_discard_unread_body(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    } else if (*length > 0) {
        size_t taken = *length;
        *length = 0;
        return gather(request, bytes, taken);
    }
    if (request->response)
        return answer(request);

    ls_service_hold(server->service);
    MHD_suspend_connection(connection);
    ls_workers_dispatch(request);
    return MHD_YES;
}

static void on_completed(void *unused, struct MHD_Connection *connection, void **slot,
                         enum MHD_RequestTerminationCode why)
{
    LsRequest *request = g_steal_pointer(slot);
    if (!request)
        return;
    buffered_bytes -= request->body->len;
    g_clear_pointer(&request->response, MHD_destroy_response);
    ls_request_unref(request);
}

bool ls_server_start(LsService *service, const char *listen, const LsProtocol *const *protocols,
                     bool public_only, GError **error)
{
    int socket = ls_listener_open(listen, error);
    if (socket < 0)
        return false;
    Server *server = g_new(Server, 1);
    *server = (Server){ service, protocols, public_only };
    struct MHD_Daemon *daemon =
        MHD_start_daemon(/* clang-format off */
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_NOTIFY_CONNECTION, ls_connections_notify, &server->connections,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)LS_MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
        MHD_OPTION_END); /* clang-format on */
    return daemon || ls_fail(error, LS_ERROR_FAILED, "the HTTP server on %s did not start", listen);
}
