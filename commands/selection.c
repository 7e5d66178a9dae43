#include "commands/selection.h"

#include "common/error.h"
#include "common/text.h"
#include "query/entry.h"

bool ls_selection_add_tag(LsLinkQuery *query, const char *name, GError **error)
{
    for (size_t i = 0; i < LS_QUERY_MAX_TAGS; i++) {
        if (!query->tags[i]) {
            query->tags[i] = name;
            return true;
        }
    }
    return ls_fail(error, LS_ERROR_INVALID, "tag: more than %d", LS_QUERY_MAX_TAGS);
}

bool ls_selection_is_given(const LsLinkQuery *query)
{
    return query->text || query->within || query->tags[0];
}

static bool read_query(const json_t *body, LsLinkQuery *query, GError **error)
{
    *query = LS_LINK_QUERY_INIT;
    query->text = ls_json_text(body, "q");
    query->within = ls_json_text(body, "within");
    if (json_object_get(body, "within") && !query->within)
        return ls_fail(error, LS_ERROR_INVALID, "within: must be a search");
    const json_t *names = json_object_get(body, "tags");
    size_t count = 0;
    for (; json_is_string(json_array_get(names, count)); count++)
        if (!ls_selection_add_tag(query, json_string_value(json_array_get(names, count)), error))
            return false;
    return !names || (json_is_array(names) && count == json_array_size(names)) ||
           ls_fail(error, LS_ERROR_INVALID, "tags: must be an array of names");
}

/* Takes @ids, which may be NULL. */
static GPtrArray *leave_out(GPtrArray *ids, const json_t *except)
{
    g_autoptr(GHashTable) unwanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(except); i++)
        g_hash_table_add(unwanted, (char *)ls_text_or(json_string_value(json_array_get(except, i)), ""));
    GPtrArray *kept = ids ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint i = 0; ids && i < ids->len; i++)
        if (!g_hash_table_contains(unwanted, ids->pdata[i]))
            g_ptr_array_add(kept, g_steal_pointer(&ids->pdata[i]));
    g_clear_pointer(&ids, g_ptr_array_unref);
    return kept;
}

GPtrArray *ls_selection_find(LsDb *db, const json_t *body, GError **error)
{
    const json_t *named = json_object_get(body, "subject_ids");
    const json_t *except = json_object_get(body, "except");
    LsLinkQuery query;
    if (!read_query(body, &query, error))
        return NULL;
    if (query.text && !named && (!except || json_is_array(except)))
        return leave_out(ls_links_ids(db, &query, 0, 0, error), except);
    if (json_is_array(named) && json_array_size(named) <= LS_PAGE_MAX_LIMIT && !json_object_get(body, "q") &&
        !ls_selection_is_given(&query) && !except)
        return ls_entries_named(db, named, error);
    ls_fail(error, LS_ERROR_INVALID, "say which links: either q, or up to %d subject_ids", LS_PAGE_MAX_LIMIT);
    return NULL;
}
