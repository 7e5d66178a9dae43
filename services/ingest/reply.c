/* Answers, and the problems that errors become. */
#include "common/error.h"
#include "services/ingest/auth.h"
#include "services/ingest/compression.h"

#include <string.h>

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

static GString *take_text(json_t *body)
{
    GString *text = g_string_new(NULL);
    ls_json_append(text, body);
    json_decref(body);
    return g_string_append_c(text, '\n');
}

struct MHD_Response *ls_response_json(json_t *body, const char *content_type)
{
    return ls_response_new(take_text(body), content_type);
}

bool ls_reply_json(LsRequest *request, unsigned status, json_t *body)
{
    if (status != MHD_HTTP_NO_CONTENT)
        return ls_reply_json_text(request, status, take_text(body));
    json_decref(body);
    return ls_reply(request, status, ls_response_new(g_string_new(NULL), NULL));
}

bool ls_reply_found(LsRequest *request, json_t *body)
{
    return body && ls_reply_json(request, MHD_HTTP_OK, body);
}

struct MHD_Response *ls_response_refusal(const LsRequest *request, unsigned status, const char *detail)
{
    const LsProtocol *protocol = request->protocol;
    g_autofree char *valid = g_utf8_make_valid(detail, -1);
    struct MHD_Response *response =
        ls_response_json(protocol->problem(status, valid), protocol->problem_type);
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, protocol->schemes[0]);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "2");
    return response;
}

char *ls_error_field(const char *message)
{
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz0123456789_.[]");
    return length > 0 && g_str_has_prefix(message + length, ": ") ? g_strndup(message, length) : NULL;
}

json_t *ls_problem_json(unsigned status, const char *detail)
{
    g_autofree char *field = status < MHD_HTTP_INTERNAL_SERVER_ERROR ? ls_error_field(detail) : NULL;
    return json_pack("{s:s, s:s, s:i, s:s, s:s*}", "type", "about:blank", "title",
                     MHD_get_reason_phrase_for(status), "status", (int)status, "detail", detail, "field",
                     field);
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
    g_autoptr(GError) passing = NULL;
    if (request->caller.held_back && g_error_matches(error, LS_ERROR, LS_ERROR_FORBIDDEN)) {
        ls_auth_fail_unread(&passing);
        error = passing;
    }
    unsigned status = ls_error_status(error);
    ls_reply(request, status, ls_response_refusal(request, status, error->message));
}
