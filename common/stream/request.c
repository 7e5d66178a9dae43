/* Requests and answers in JSON: to the JetStream API, and between our own services. */
#include "common/error.h"
#include "common/json.h"
#include "common/loop.h"
#include "common/stream/internal.h"
#include "common/text.h"

#include <string.h>

#define API_LIMIT (2 * G_TIME_SPAN_SECOND)

json_t *ls_stream_read_answer(natsMsg *answer, GError **error)
{
    if (natsMsg_IsNoResponders(answer)) {
        ls_fail(error, LS_ERROR_TRANSIENT, "NATS: the stream is not available");
        return NULL;
    }
    g_autoptr(json_t) body =
        json_loadb(natsMsg_GetData(answer), (size_t)natsMsg_GetDataLength(answer), 0, NULL);
    const json_t *problem = json_object_get(body, "error");
    if (body && !problem)
        return g_steal_pointer(&body);
    bool missing = ls_json_int(problem, "code") == 404;
    ls_fail(error, missing ? LS_ERROR_NOT_FOUND : LS_ERROR_TRANSIENT, "%s%s",
            json_object_get(problem, "code") ? "NATS: " : "",
            ls_text_or(ls_json_text(problem, "description"), "an answer made no sense"));
    return NULL;
}

json_t *ls_stream_request(LsStream *stream, const char *subject, const json_t *request, GTimeSpan limit,
                          GError **error)
{
    g_autofree char *body = request ? ls_json_dump(request) : g_strdup("");
    g_autoptr(natsMsg) answer = NULL;
    natsStatus status = NATS_NOT_YET_CONNECTED;
    if (stream->connection && natsConnection_Status(stream->connection) == NATS_CONN_STATUS_CONNECTED)
        status = natsConnection_RequestString(&answer, stream->connection, subject, body,
                                              limit / G_TIME_SPAN_MILLISECOND);
    if (status != NATS_OK) {
        ls_fail(error, LS_ERROR_TRANSIENT, "NATS: %s", natsStatus_GetText(status));
        return NULL;
    }
    return ls_stream_read_answer(answer, error);
}

json_t *ls_stream_call(LsStream *stream, const char *endpoint, const char *consumer, const json_t *request,
                       GError **error)
{
    g_autofree char *subject = g_strjoin(".", "$JS.API", endpoint, LS_STREAM_NAME, consumer, NULL);
    return ls_stream_request(stream, subject, request, API_LIMIT, error);
}

void ls_stream_pull(LsStream *stream, const char *consumer, const char *reply, int count, GTimeSpan expiry)
{
    size_t bytes = MAX(LS_PULL_BYTES, 2 * (size_t)natsConnection_GetMaxPayload(stream->connection));
    g_autofree char *subject = g_strconcat("$JS.API.CONSUMER.MSG.NEXT." LS_STREAM_NAME ".", consumer, NULL);
    g_autofree char *request =
        g_strdup_printf("{\"batch\":%d,\"max_bytes\":%zu,\"expires\":%" G_GINT64_FORMAT ",\"no_wait\":%s}",
                        count, bytes, expiry * 1000, expiry == 0 ? "true" : "false");
    natsConnection_PublishRequestString(stream->connection, subject, reply, request);
}

json_t *ls_stream_refusal(const GError *error)
{
    g_autofree char *description = g_utf8_make_valid(error->message, -1);
    return json_pack("{s:{s:s}}", "error", "description", description);
}

typedef struct {
    char *subject;
    LsCallHandler handle;
    void *data;
} Server;

struct LsCall {
    const Server *server;
    natsConnection *connection;
    natsMsg *message;
    json_t *request;
};

void ls_call_answer(LsCall *call, json_t *answer)
{
    g_autofree char *body = ls_json_dump(answer);
    if (natsMsg_GetReply(call->message))
        natsConnection_PublishString(call->connection, natsMsg_GetReply(call->message), body);
    json_decref(answer);
    json_decref(call->request);
    natsMsg_Destroy(call->message);
    g_free(call);
}

static void handle_call(void *data)
{
    LsCall *call = data;
    call->request = ls_json_parse(natsMsg_GetData(call->message),
                                  (size_t)natsMsg_GetDataLength(call->message), NULL, NULL);
    call->server->handle(call, call->request, call->server->data);
}

static void on_call(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                    void *server)
{
    LsCall *call = g_new(LsCall, 1);
    *call = (LsCall){ server, connection, message };
    ls_loop_later(0, handle_call, call);
}

static void subscribe_server(natsConnection *connection, void *server)
{
    ls_stream_subscribe(connection, ((Server *)server)->subject, "lifestream", on_call, server);
}

void ls_stream_serve_later(LsStream *stream, const char *subject, LsCallHandler handle, void *data)
{
    Server *server = g_new(Server, 1);
    *server = (Server){ g_strdup(subject), handle, data };
    ls_stream_add_part(stream, &(LsStreamPart){ .subscribe = subscribe_server, .data = server });
}

typedef struct {
    json_t *(*answer)(const json_t *request, void *data);
    void *data;
} Answerer;

static void answer_at_once(LsCall *call, const json_t *request, void *data)
{
    const Answerer *answerer = data;
    ls_call_answer(call, answerer->answer(request, answerer->data));
}

void ls_stream_serve(LsStream *stream, const char *subject,
                     json_t *(*answer)(const json_t *request, void *data), void *data)
{
    Answerer *answerer = g_new(Answerer, 1);
    *answerer = (Answerer){ answer, data };
    ls_stream_serve_later(stream, subject, answer_at_once, answerer);
}
