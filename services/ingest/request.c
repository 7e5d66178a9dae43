#include "services/ingest/request.h"

#include "commands/selection.h"
#include "common/error.h"
#include "common/text.h"

#include <string.h>
#include <unistd.h>

LsRequest *ls_request_new(LsService *service, struct MHD_Connection *connection)
{
    LsRequest *request = g_atomic_rc_box_new(LsRequest);
    *request =
        (LsRequest){ .service = service, .connection = connection, .body = g_string_new(NULL), .spool = -1 };
    return request;
}

LsRequest *ls_request_ref(LsRequest *request)
{
    return g_atomic_rc_box_acquire(request);
}

static void clear_request(void *data)
{
    LsRequest *request = data;
    ls_write_free(request->write);
    ls_token_change_free(request->token_change);
    if (request->spool >= 0)
        close(request->spool);
    g_string_free(request->body, TRUE);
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

typedef struct {
    const char *name;
    GPtrArray *values;
} Gathering;

static enum MHD_Result gather_value(void *data, enum MHD_ValueKind kind, const char *key, const char *value)
{
    const Gathering *gathering = data;
    if (g_str_equal(key, gathering->name) && !ls_is_empty(value))
        g_ptr_array_add(gathering->values, (char *)value);
    return MHD_YES;
}

GPtrArray *ls_request_values(const LsRequest *request, const char *name)
{
    Gathering gathering = { name, g_ptr_array_new() };
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, gather_value, &gathering);
    return gathering.values;
}

typedef struct {
    const char *const *names;
    const char *stray;
} Options;

static enum MHD_Result find_stray(void *data, enum MHD_ValueKind kind, const char *key, const char *value)
{
    Options *options = data;
    if (!g_strv_contains(options->names, key) || !value)
        options->stray = key;
    return MHD_YES;
}

bool ls_request_check_options(const LsRequest *request, const char *const *names, GError **error)
{
    Options options = { names };
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, find_stray, &options);
    return !options.stray || ls_fail(error, LS_ERROR_INVALID,
                                     "%s: not an option of this request, or it has no value", options.stray);
}

bool ls_request_has_cached(const LsRequest *request, const char *tag)
{
    const char *tags = ls_request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    return tags && (strstr(tags, tag) || g_str_equal(tags, "*"));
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

bool ls_request_selection(const LsRequest *request, LsLinkQuery *query, GError **error)
{
    *query = LS_LINK_QUERY_INIT;
    query->text = ls_request_query(request, "q");
    query->within = ls_request_query(request, "within");
    g_autoptr(GPtrArray) tags = ls_request_values(request, "tag");
    for (guint i = 0; i < tags->len; i++)
        if (!ls_selection_add_tag(query, tags->pdata[i], error))
            return false;
    return true;
}
