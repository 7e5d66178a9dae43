/* Bundles are saved searches. One that a client wrote keeps linkding's fields beside the query that was made
 * of them. Any other shows its query as its "search". */
#include "commands/searches/searches.h"
#include "common/error.h"
#include "common/text.h"
#include "query/searches/searches.h"
#include "services/ingest/commit.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/syntax.h"
#include "services/ingest/linkding/wire.h"

static const struct {
    const char *key;
    const char *unset;
} fields[] = {
    { "search", "" },        { "any_tags", "" },         { "all_tags", "" },
    { "excluded_tags", "" }, { "filter_unread", "off" }, { "filter_shared", "off" },
};

/* All of the fields above, and "own_syntax". @search may be NULL. */
static json_t *fields_of(const json_t *search)
{
    json_t *kept = json_object_get(search, "bundle");
    json_t *bundle = search && json_object_size(kept) == 0
                         ? json_pack("{s:s, s:b}", "search", ls_json_text(search, "q"), "own_syntax", true)
                         : json_object();
    json_object_update(bundle, kept);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!ls_json_text(bundle, fields[i].key))
            json_object_set_new(bundle, fields[i].key, json_string(fields[i].unset));
    return bundle;
}

static json_t *bundle_of(const json_t *search)
{
    json_t *bundle = fields_of(search);
    json_object_del(bundle, "own_syntax");
    json_object_update_new(bundle, json_pack("{s:O, s:O, s:O, s:O, s:O}", /* clang-format off */
        "id", json_object_get(search, "number"),
        "name", json_object_get(search, "name"),
        "order", json_object_get(search, "order"),
        "date_created", json_object_get(search, "created_at"),
        "date_modified", json_object_get(search, "modified_at"))); /* clang-format on */
    return bundle;
}

static json_t *find_numbered(const json_t *searches, const char *id)
{
    gint64 number = 0;
    g_ascii_string_to_signed(id, 10, 1, G_MAXINT32, &number, NULL);
    for (size_t i = 0; i < json_array_size(searches); i++)
        if (ls_json_int(json_array_get(searches, i), "number") == number)
            return json_array_get(searches, i);
    return NULL;
}

static json_t *load_by_id(const LsRequest *request, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(request->db, error);
    json_t *search = find_numbered(searches, request->argument);
    if (searches && !search)
        ls_linkding_not_found(error);
    return json_incref(search);
}

char *ls_linkding_bundle_term(const LsRequest *request, GError **error)
{
    const char *id = request->caller.may_read ? ls_request_query(request, "bundle") : NULL;
    g_autoptr(json_t) searches = id ? ls_searches_load(request->db, error) : json_array();
    const json_t *search = id ? find_numbered(searches, id) : NULL;
    return search ? ls_search_term(search) : searches ? g_strdup("") : NULL;
}

bool ls_linkding_list_bundles(LsRequest *request, GError **error)
{
    g_autoptr(json_t) searches =
        request->caller.may_read ? ls_searches_load(request->db, error) : json_array();
    LsWindow window = ls_linkding_window(request);
    gint64 count = (gint64)json_array_size(searches);
    g_autoptr(json_t) bundles = json_array();
    for (gint64 i = window.offset; i < MIN(window.offset + window.limit, count); i++)
        json_array_append_new(bundles, bundle_of(json_array_get(searches, (size_t)i)));
    return searches && ls_linkding_reply_page(request, window, count, bundles);
}

bool ls_linkding_get_bundle(LsRequest *request, GError **error)
{
    g_autoptr(json_t) search = load_by_id(request, error);
    return search && ls_reply_found(request, bundle_of(search));
}

static json_t *read_fields(const json_t *body, const json_t *search, GError **error)
{
    g_autoptr(json_t) bundle = fields_of(search);
    /* A search that comes back as it was shown keeps its meaning. */
    const char *text = ls_json_text(body, "search");
    if (text && !g_str_equal(text, ls_json_text(bundle, "search")))
        json_object_del(bundle, "own_syntax");
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        json_t *value = json_object_get(body, fields[i].key);
        if (value && !json_is_string(value)) {
            ls_fail(error, LS_ERROR_INVALID, "%s: must be a string", fields[i].key);
            return NULL;
        }
        json_object_set(bundle, fields[i].key, value);
    }
    return g_steal_pointer(&bundle);
}

/* From a form it comes as text. */
static bool read_order(const json_t *body, json_t *asked, GError **error)
{
    const json_t *given = json_object_get(body, "order");
    gint64 order = json_integer_value(given);
    bool fits = json_is_string(given) ? g_ascii_string_to_signed(json_string_value(given), 10, G_MININT32,
                                                                 G_MAXINT32, &order, NULL)
                                      : json_is_integer(given) && order == (gint32)order;
    if (fits)
        json_object_set_new(asked, "order", json_integer(order));
    return fits || !given || ls_fail(error, LS_ERROR_INVALID, "order: must be a whole number");
}

static bool answer_stored(LsRequest *request, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(request->db, error);
    const json_t *search =
        ls_searches_find(searches, ls_json_text(ls_write_receipt(request->write), "subject_id"), error);
    return search &&
           ls_reply_json(request, request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, bundle_of(search));
}

bool ls_linkding_set_bundle(LsRequest *request, GError **error)
{
    g_autoptr(json_t) search = request->argument ? load_by_id(request, error) : NULL;
    if (request->argument && !search)
        return false;
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    if (body && g_str_equal(request->route->method, "PUT") && !json_object_get(body, "name"))
        return ls_fail(error, LS_ERROR_INVALID, "name: missing");
    g_autoptr(json_t) bundle = body ? read_fields(body, search, error) : NULL;
    g_autofree char *q = bundle ? ls_linkding_translate_bundle(bundle, error) : NULL;
    if (!q)
        return false;
    g_autoptr(json_t) asked =
        json_pack("{s:O*, s:s, s:O}", "name", json_object_get(body, "name"), "q", q, "bundle", bundle);
    return read_order(body, asked, error) &&
           ls_command_set_bundle(ls_request_write(request), request->db, ls_json_text(search, "subject_id"),
                                 asked, error) &&
           ls_request_commit_fully(request, answer_stored);
}

bool ls_linkding_delete_bundle(LsRequest *request, GError **error)
{
    g_autoptr(json_t) search = load_by_id(request, error);
    return search &&
           ls_command_delete_search(ls_request_write(request), request->db,
                                    ls_json_text(search, "subject_id"), error) &&
           ls_request_commit_fully(request, NULL);
}
