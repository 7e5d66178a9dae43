#include "cli/named.h"

#include "cli/client.h"
#include "cli/short-id.h"
#include "common/error.h"

#include <string.h>

typedef bool (*Test)(const char *own, const char *word);

static bool is_same(const char *own, const char *word)
{
    return g_str_equal(own, word);
}

static bool is_same_in_any_case(const char *own, const char *word)
{
    g_autofree char *one = g_utf8_casefold(own, -1);
    g_autofree char *other = g_utf8_casefold(word, -1);
    return g_str_equal(one, other);
}

static bool is_id_begun(const char *id, const char *word)
{
    const char *digits = strchr(id, ':') + 1;
    return g_str_equal(digits, word) ||
           (ls_is_short_id(word) && (g_str_has_prefix(id, word) || g_str_has_prefix(digits, word)));
}

static bool fits(const json_t *item, const char *const *keys, Test test, const char *word)
{
    for (const char *const *key = keys; *key; key++) {
        const char *own = ls_json_text(item, *key);
        if (own && *own && test(own, word))
            return true;
    }
    return false;
}

/* Those of @items that fit @word in the surest way that any does. */
static GPtrArray *select_best(const LsNaming *naming, const json_t *items, const char *word)
{
    static const char *const id[] = { "subject_id", NULL };
    const struct {
        const char *const *keys;
        Test test;
    } ways[] = {
        { id, is_same },
        { naming->keys[0], is_same },
        { naming->keys[0], is_same_in_any_case },
        { naming->keys[1], is_same_in_any_case },
        { id, is_id_begun },
    };
    GPtrArray *found = g_ptr_array_new();
    for (size_t way = 0; way < G_N_ELEMENTS(ways) && found->len == 0; way++)
        for (size_t i = 0; i < json_array_size(items); i++)
            if (fits(json_array_get(items, i), ways[way].keys, ways[way].test, word))
                g_ptr_array_add(found, json_array_get(items, i));
    return found;
}

static void list_candidates(const LsNaming *naming, const GPtrArray *found)
{
    g_autoptr(json_t) candidates = json_object();
    for (guint i = 0; i < found->len; i++)
        json_object_set(candidates, ls_json_text(found->pdata[i], "subject_id"),
                        json_object_get(found->pdata[i], naming->shown));
    ls_list_candidates(candidates);
}

json_t *ls_named_find(const LsNaming *naming, const char *word, GError **error)
{
    g_autofree char *path = g_strdup_printf("/v1/%ss", naming->noun);
    g_autoptr(json_t) page = ls_client_call("GET", path, NULL, error);
    if (!page)
        return NULL;
    g_autofree char *name = g_utf8_make_valid(word, -1);
    g_autoptr(GPtrArray) found = select_best(naming, json_object_get(page, "items"), name);
    if (found->len == 1)
        return json_incref(found->pdata[0]);
    list_candidates(naming, found);
    if (found->len > 1)
        ls_fail(error, LS_ERROR_INVALID, "%s fits %u %ss; give the id of one", name, found->len,
                naming->noun);
    else
        ls_fail(error, LS_ERROR_NOT_FOUND, "you have no %s called %s; `lifestream %ss` lists them",
                naming->noun, name, naming->noun);
    return NULL;
}

json_t *ls_named_call(const LsNaming *naming, const char *method, const json_t *item, const char *suffix,
                      json_t *body, GError **error)
{
    if (!item) {
        json_decref(body);
        return NULL;
    }
    g_autofree char *prefix = g_strdup_printf("/v1/%ss/", naming->noun);
    g_autoptr(GString) path = ls_path_new(prefix, ls_json_text(item, "subject_id"), suffix);
    return ls_client_call(method, path->str, body, error);
}
