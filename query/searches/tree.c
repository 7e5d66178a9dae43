#include "query/searches/tree.h"

#include "common/error.h"
#include "common/text.h"
#include "subjects/saved-search/events.h"

json_t *ls_searches_by_id(const json_t *searches, const char *subject_id)
{
    return ls_json_find(searches, "subject_id", subject_id);
}

GPtrArray *ls_searches_under(const json_t *searches, const char *parent_id)
{
    GPtrArray *children = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(searches); i++)
        if (g_strcmp0(ls_json_text(json_array_get(searches, i), "parent_id"), parent_id) == 0)
            g_ptr_array_add(children, json_array_get(searches, i));
    return children;
}

static bool is_below_itself(const json_t *rows, const json_t *row)
{
    const json_t *above = row;
    for (size_t steps = 0; above && steps < json_array_size(rows); steps++)
        if ((above = ls_searches_by_id(rows, ls_json_text(above, "parent_id"))) == row)
            return true;
    return false;
}

static json_t *add_branches(json_t *arranged, const json_t *rows, const char *parent_id, int depth)
{
    g_autoptr(GPtrArray) children = ls_searches_under(rows, parent_id);
    for (guint i = 0; i < children->len; i++) {
        json_t *child = children->pdata[i];
        g_autofree char *slug = ls_search_slug(ls_json_text(child, "name"));
        json_object_update_new(
            child, json_pack("{s:s, s:i, s:i}", "slug", slug, "depth", depth, "position", (int)i));
        json_array_append(arranged, child);
        add_branches(arranged, rows, ls_json_text(child, "subject_id"), depth + 1);
    }
    return arranged;
}

json_t *ls_searches_arrange(json_t *rows)
{
    g_autoptr(json_t) owned = rows;
    size_t i;
    json_t *row;
    json_array_foreach (owned, i, row)
        if (!ls_searches_by_id(owned, ls_json_text(row, "parent_id")) || is_below_itself(owned, row))
            json_object_set_new(row, "parent_id", json_null());
    return add_branches(json_array(), owned, NULL, 0);
}

json_t *ls_searches_by_name(const json_t *searches, const char *name)
{
    g_autofree char *slug = ls_search_slug(name);
    json_t *last_holder = NULL;
    gint64 given_up = 0;
    size_t i;
    json_t *search;
    json_array_foreach (searches, i, search) {
        if (g_str_equal(ls_json_text(search, "slug"), slug))
            return search;
        gint64 until = ls_json_int(json_object_get(search, "former_slugs"), slug);
        if (until > given_up) {
            given_up = until;
            last_holder = search;
        }
    }
    return last_holder;
}

json_t *ls_searches_find(const json_t *searches, const char *reference, GError **error)
{
    json_t *search = ls_searches_by_id(searches, reference);
    search = search ? search : ls_searches_by_name(searches, reference);
    if (searches && !search)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no saved search is called %s", reference);
    return search;
}

char *ls_search_term(const json_t *search)
{
    return g_strconcat(LS_SAVED_FILTER, ls_json_text(search, "slug"), NULL);
}

json_t *ls_search_shown(const json_t *search)
{
    static const char *const keys[] = { "subject_id", "name",  "slug",       "q",           "parent_id",
                                        "position",   "depth", "created_at", "modified_at", NULL };
    json_t *shown = json_object();
    for (const char *const *key = keys; *key; key++)
        json_object_set(shown, *key, json_object_get(search, *key));
    json_object_set_new(shown, "has_feed", json_boolean(ls_json_text(search, "feed_sha256")));
    return shown;
}

typedef struct {
    const json_t *searches;
    GString *named; /* the ids of those that were looked up; may be NULL */
} Reading;

static const char *look_up(const char *name, void *data, GError **error)
{
    const Reading *reading = data;
    const json_t *search = ls_searches_by_name(reading->searches, name);
    if (search && reading->named)
        g_string_append(reading->named, ls_json_text(search, "subject_id"));
    return ls_json_text(search, "q");
}

LsTerm *ls_searches_parse(const json_t *searches, const char *text, GError **error)
{
    return ls_term_parse_with(text, look_up, &(Reading){ searches }, error);
}

/* Each is taken for an empty search, so only those that the text itself names are noted. */
static const char *note_name(const char *name, void *data, GError **error)
{
    return look_up(name, data, error) ? "" : NULL;
}

static bool names_alike(const json_t *before, const json_t *after, const char *text)
{
    g_autoptr(GString) was = g_string_new(NULL);
    g_autoptr(GString) is = g_string_new(NULL);
    ls_term_free(ls_term_parse_with(text, note_name, &(Reading){ before, was }, NULL));
    ls_term_free(ls_term_parse_with(text, note_name, &(Reading){ after, is }, NULL));
    return g_string_equal(was, is);
}

static bool check_use(const json_t *before, const json_t *after, const char *what, const char *text,
                      GError **error)
{
    /* What is broken already must not stand in the way of its mending. */
    g_autoptr(LsTerm) was = ls_searches_parse(before, text, NULL);
    if (!was)
        return true;
    if (!names_alike(before, after, text))
        return ls_fail(error, LS_ERROR_CONFLICT, "the name is in use by %s; change that first", what);
    g_autoptr(GError) failure = NULL;
    g_autoptr(LsTerm) is = ls_searches_parse(after, text, &failure);
    return is || ls_fail(error, LS_ERROR_CONFLICT, "this would break %s (%s)", what, failure->message);
}

bool ls_searches_check_change(const json_t *before, const json_t *after, const json_t *uses, GError **error)
{
    size_t i;
    const json_t *user;
    json_array_foreach (after, i, user) {
        const char *q = ls_json_text(user, "q");
        const json_t *earlier = ls_searches_by_id(before, ls_json_text(user, "subject_id"));
        g_autofree char *what = g_strdup_printf("the saved search %s", ls_json_text(user, "name"));
        if (g_strcmp0(ls_json_text(earlier, "q"), q) == 0 && !check_use(before, after, what, q, error))
            return false;
    }
    json_array_foreach (uses, i, user)
        if (!check_use(before, after, ls_json_text(user, "what"), ls_text_or(ls_json_text(user, "q"), ""),
                       error))
            return false;
    return true;
}
