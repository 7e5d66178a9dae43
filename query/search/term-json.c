/* A term on its way to the searcher: a flat list in which each group comes before its children, since a deep
 * term would be past the nesting that a request may have. */
#include "common/text.h"
#include "query/search/term.h"

static json_t *strings_to_json(const GPtrArray *strings)
{
    return ls_json_from_strings((const char *const *)strings->pdata, strings->len);
}

static json_t *add_nodes(json_t *list, const LsTerm *term)
{
    json_array_append_new(
        list,
        json_pack(/* clang-format off */
        "{s:i, s:b, s:i, s:o, s:s*, s:b, s:b, s:b, s:b, s:o, s:s*, s:o, s:I, s:s*}",
        "kind", (int)term->kind, "negated", term->negated, "children", (int)term->children->len,
        "words", strings_to_json(term->words), "typed", term->typed, "is_plain", term->is_plain,
        "prefix", term->prefix, "stems", term->stems, "titles_only", term->titles_only,
        "facets", strings_to_json(term->facets), "facet_start", term->facet_start,
        "hidden", strings_to_json(term->hidden),
        "since", (json_int_t)term->since, "state", term->state ? term->state->name : NULL)); /* clang-format on */
    for (guint i = 0; i < term->children->len; i++)
        add_nodes(list, term->children->pdata[i]);
    return list;
}

json_t *ls_term_to_json(const LsTerm *term)
{
    return add_nodes(json_array(), term);
}

static void read_strings(const json_t *node, const char *key, GPtrArray *strings)
{
    const json_t *array = json_object_get(node, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!ls_is_empty(json_string_value(json_array_get(array, i))))
            g_ptr_array_add(strings, g_strdup(json_string_value(json_array_get(array, i))));
}

static LsTerm *read_node(const json_t *list, size_t *next)
{
    const json_t *node = json_array_get(list, (*next)++);
    LsTerm *term = ls_term_new((LsTermKind)ls_json_int(node, "kind"));
    term->negated = ls_json_flag(node, "negated");
    read_strings(node, "words", term->words);
    term->typed = g_strdup(ls_text_or(ls_json_text(node, "typed"), ""));
    term->is_plain = ls_json_flag(node, "is_plain");
    term->prefix = ls_json_flag(node, "prefix");
    term->stems = ls_json_flag(node, "stems");
    term->titles_only = ls_json_flag(node, "titles_only");
    read_strings(node, "facets", term->facets);
    term->facet_start = g_strdup(ls_json_text(node, "facet_start"));
    read_strings(node, "hidden", term->hidden);
    term->since = ls_json_int(node, "since");
    term->state = ls_link_state_find(ls_text_or(ls_json_text(node, "state"), ""));
    for (gint64 left = ls_json_int(node, "children"); left > 0 && *next < json_array_size(list); left--)
        g_ptr_array_add(term->children, read_node(list, next));
    return term;
}

LsTerm *ls_term_from_json(const json_t *list)
{
    return read_node(list, &(size_t){ 0 });
}
