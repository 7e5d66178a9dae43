#include "services/ingest/request.h"

#include "common/error.h"
#include "common/text.h"

#include <string.h>
#include <unistd.h>

LsRequest *ls_request_new(LsService *service, struct MHD_Connection *connection)
{
    LsRequest *request = g_atomic_rc_box_new(LsRequest);
    *request = (LsRequest){ .service = service,
                            .connection = connection,
                            .body = g_string_new(NULL),
                            .spool = -1,
                            .problem = ls_response_problem };
    return request;
}

LsRequest *ls_request_ref(LsRequest *request)
{
    return g_atomic_rc_box_acquire(request);
}

static void clear_request(void *data)
{
    LsRequest *request = data;
    ls_request_set_state(request, NULL, NULL);
    if (request->spool >= 0)
        close(request->spool);
    g_string_free(request->body, TRUE);
    g_free(request->caller.name);
    g_free(request->argument);
}

void ls_request_unref(LsRequest *request)
{
    g_atomic_rc_box_release_full(request, clear_request);
}

const char *ls_request_header(const LsRequest *request, const char *name)
{
    return ls_text_or(MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name), NULL);
}

const char *ls_request_query(const LsRequest *request, const char *name)
{
    return ls_text_or(MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name), NULL);
}

bool ls_request_has(const LsRequest *request, const char *name)
{
    return MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name), NULL,
                                         NULL) == MHD_YES;
}

bool ls_request_time(const LsRequest *request, const char *name, gint64 *time, GError **error)
{
    *time = LS_TIME_NONE;
    g_autofree char *text = g_strdup(ls_request_query(request, name));
    if (!text)
        return true;
    /* The '+' of an offset that nobody escaped has become a space. */
    char *space = strrchr(text, ' ');
    if (space && strchr(text, ':') && space > strchr(text, ':'))
        *space = '+';
    if (ls_time_parse(text, time, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

bool ls_request_flag(const LsRequest *request, const char *name, bool *flag, GError **error)
{
    const char *text = ls_request_query(request, name);
    if (!text)
        return true;
    *flag = g_str_equal(text, "true") || g_str_equal(text, "1");
    return *flag || g_str_equal(text, "false") || g_str_equal(text, "0") ||
           ls_fail(error, LS_ERROR_INVALID, "%s: must be true or false", name);
}

bool ls_request_paging(const LsRequest *request, LsPaging *paging, GError **error)
{
    const char *text = ls_request_query(request, "limit");
    guint64 limit = LS_PAGE_DEFAULT_LIMIT;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT64, &limit, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "limit: must be a whole number from 1");
    *paging = (LsPaging){ (guint)MIN(limit, LS_PAGE_MAX_LIMIT), ls_request_query(request, "cursor") };
    return true;
}

json_t *ls_request_object(const LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_json_parse(request->body->str, request->body->len, NULL, error);
    if (body && !json_is_object(body)) {
        ls_fail(error, LS_ERROR_INVALID, "the body must be a JSON object");
        return NULL;
    }
    return g_steal_pointer(&body);
}

void ls_request_set_state(LsRequest *request, void *state, GDestroyNotify free_state)
{
    if (request->free_state)
        request->free_state(request->state);
    request->state = state;
    request->free_state = free_state;
}

bool ls_reply(LsRequest *request, unsigned status, struct MHD_Response *response)
{
    LsService *service = request->service;
    request->status = status;
    request->response = response;
    MHD_resume_connection(request->connection);
    ls_service_release(service);
    return true;
}

void ls_response_describe(struct MHD_Response *response, const char *content_type)
{
    if (content_type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
}

struct MHD_Response *ls_response_new(GString *body, const char *content_type)
{
    size_t length = body->len;
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(length, g_string_free(body, FALSE), g_free);
    ls_response_describe(response, content_type);
    return response;
}

struct MHD_Response *ls_response_json(json_t *body, const char *content_type)
{
    GString *text = g_string_new(NULL);
    ls_json_append(text, body);
    json_decref(body);
    return ls_response_new(g_string_append_c(text, '\n'), content_type);
}

bool ls_reply_json(LsRequest *request, unsigned status, json_t *body)
{
    if (status != MHD_HTTP_NO_CONTENT)
        return ls_reply(request, status, ls_response_json(body, "application/json"));
    json_decref(body);
    return ls_reply(request, status, ls_response_new(g_string_new(NULL), NULL));
}

bool ls_reply_found(LsRequest *request, json_t *body)
{
    return body && ls_reply_json(request, MHD_HTTP_OK, body);
}

struct MHD_Response *ls_response_refusal(unsigned status, json_t *body, const char *content_type,
                                         const char *scheme)
{
    struct MHD_Response *response = ls_response_json(body, content_type);
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, scheme);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "2");
    return response;
}

char *ls_error_field(const char *message)
{
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz0123456789_.[]");
    return length > 0 && g_str_has_prefix(message + length, ": ") ? g_strndup(message, length) : NULL;
}

struct MHD_Response *ls_response_problem(unsigned status, const char *detail)
{
    g_autofree char *valid = g_utf8_make_valid(detail, -1);
    g_autofree char *field = status < MHD_HTTP_INTERNAL_SERVER_ERROR ? ls_error_field(valid) : NULL;
    json_t *problem =
        json_pack("{s:s, s:s, s:i, s:s, s:s*}", "type", "about:blank", "title",
                  MHD_get_reason_phrase_for(status), "status", (int)status, "detail", valid, "field", field);
    return ls_response_refusal(status, problem, "application/problem+json", "Bearer");
}

unsigned ls_error_status(const GError *error)
{
    static const unsigned statuses[] = {
        [LS_ERROR_INVALID] = MHD_HTTP_BAD_REQUEST,
        [LS_ERROR_TOO_LARGE] = MHD_HTTP_CONTENT_TOO_LARGE,
        [LS_ERROR_NOT_FOUND] = MHD_HTTP_NOT_FOUND,
        [LS_ERROR_UNAUTHORIZED] = MHD_HTTP_UNAUTHORIZED,
        [LS_ERROR_FORBIDDEN] = MHD_HTTP_FORBIDDEN,
        [LS_ERROR_CONFLICT] = MHD_HTTP_UNPROCESSABLE_CONTENT,
        [LS_ERROR_TOO_MANY] = MHD_HTTP_TOO_MANY_REQUESTS,
        [LS_ERROR_TRANSIENT] = MHD_HTTP_SERVICE_UNAVAILABLE,
        [LS_ERROR_FAILED] = MHD_HTTP_INTERNAL_SERVER_ERROR,
    };
    return statuses[error->domain == LS_ERROR ? error->code : LS_ERROR_FAILED];
}

void ls_reply_error(LsRequest *request, const GError *error)
{
    unsigned status = ls_error_status(error);
    ls_reply(request, status, request->problem(status, error->message));
}
