#include "services/ingest/selection.h"

#include "common/error.h"
#include "common/text.h"

typedef struct {
    LsLinkQuery *query;
    size_t count;
} Tags;

static void add_tag(Tags *tags, const char *name)
{
    if (tags->count < LS_QUERY_MAX_TAGS)
        tags->query->tags[tags->count] = name;
    tags->count++;
}

static bool check_tags(const Tags *tags, GError **error)
{
    return tags->count <= LS_QUERY_MAX_TAGS ||
           ls_fail(error, LS_ERROR_INVALID, "tag: more than %d", LS_QUERY_MAX_TAGS);
}

static enum MHD_Result on_parameter(void *tags, enum MHD_ValueKind kind, const char *key, const char *value)
{
    if (g_str_equal(key, "tag") && !ls_is_empty(value))
        add_tag(tags, value);
    return MHD_YES;
}

bool ls_selection_from_query(const LsRequest *request, LsLinkQuery *query, GError **error)
{
    *query = LS_LINK_QUERY_INIT;
    query->text = ls_request_query(request, "q");
    query->within = ls_request_query(request, "within");
    Tags tags = { query };
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, on_parameter, &tags);
    return check_tags(&tags, error);
}

bool ls_selection_from_body(const json_t *body, LsLinkQuery *query, GError **error)
{
    *query = LS_LINK_QUERY_INIT;
    query->text = ls_json_text(body, "q");
    query->within = ls_json_text(body, "within");
    if (json_object_get(body, "within") && !query->within)
        return ls_fail(error, LS_ERROR_INVALID, "within: must be a search");
    const json_t *names = json_object_get(body, "tags");
    Tags tags = { query };
    for (size_t i = 0; json_is_string(json_array_get(names, i)); i++)
        add_tag(&tags, json_string_value(json_array_get(names, i)));
    if (names && (!json_is_array(names) || tags.count < json_array_size(names)))
        return ls_fail(error, LS_ERROR_INVALID, "tags: must be an array of names");
    return check_tags(&tags, error);
}

bool ls_selection_is_given(const LsLinkQuery *query)
{
    return query->text || query->within || query->tags[0];
}
