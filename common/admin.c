#include "common/admin.h"

#include "common/db.h"
#include "common/error.h"
#include "common/listener.h"
#include "common/metrics.h"

#include <microhttpd.h>

#define MAX_CONNECTIONS 16
#define IDLE_SECONDS 10

/* A connection of its own says whether a new one can be had. */
static bool check_ready(LsService *service, GError **error)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_READ_ONLY);
    ls_db_set_limit(db, LS_DB_PROBE_LIMIT);
    return ls_service_check_ready(service, error) &&
           ls_db_do(db, "common/sql/schema-version", LS_NO_PARAMS, error);
}

static enum MHD_Result answer(struct MHD_Connection *connection, unsigned status, GString *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(text->len, text->str, MHD_RESPMEM_MUST_COPY);
    g_string_free(text, TRUE);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result on_request(void *service, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *length,
                                  void **slot)
{
    if (g_str_equal(path, "/healthz"))
        return answer(connection, MHD_HTTP_OK, g_string_new("alive\n"));
    if (!g_str_equal(path, "/readyz") && !g_str_equal(path, "/metrics"))
        return answer(connection, MHD_HTTP_NOT_FOUND,
                      g_string_new("there are /healthz, /readyz and /metrics\n"));

    g_autoptr(GError) error = NULL;
    bool ready = check_ready(service, &error);
    ls_measure(LS_METRIC_READY, ready, NULL, NULL);
    if (g_str_equal(path, "/metrics"))
        return answer(connection, MHD_HTTP_OK, ls_metrics_render());
    return answer(connection, ready ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE,
                  g_string_append_c(g_string_new(ready ? "ready" : error->message), '\n'));
}

bool ls_admin_start(LsService *service, const char *listen, GError **error)
{
    int socket = ls_listener_open(listen, error);
    /* A thread for each connection, so that liveness never waits for readiness. */
    return socket >= 0 &&
           (MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION, 0, NULL, NULL,
                             on_request, service, MHD_OPTION_LISTEN_SOCKET, socket,
                             MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                             MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END) ||
            ls_fail(error, LS_ERROR_FAILED, "the HTTP server on %s did not start", listen));
}
