#include "query/search/match.h"

#include "subjects/tags/renames.h"
#include "subjects/words/stem.h"

#include <string.h>

/* Stemming is slow, and leaves the start of nearly every word alone. */
static bool same_stem(const char *left, const char *right, const char *const *language)
{
    if (strncmp(left, right, 2) != 0 && !ls_stem_drops_prefixes(language))
        return false;
    LsStem stem = ls_stem(language, left);
    return ls_stem_is_of(&stem, language, right);
}

static bool fits(const LsTerm *leaf, guint index, const LsWord *word)
{
    const char *wanted = leaf->words->pdata[index];
    bool prefix = leaf->prefix && index + 1 == leaf->words->len;
    return *wanted == *word->text &&
           (prefix ? g_str_has_prefix(word->text, wanted) : g_str_equal(word->text, wanted));
}

const char *ls_match_at(const LsTerm *leaf, const LsWord *word, const char *const *language)
{
    if (!fits(leaf, 0, word))
        return leaf->stems && same_stem(leaf->words->pdata[0], word->text, language) ? word->end : NULL;
    LsWord ahead = *word;
    for (guint i = 1; i < leaf->words->len; i++)
        if (!ls_word_next(&ahead) || !fits(leaf, i, &ahead))
            return NULL;
    return leaf->prefix ? ahead.next : ahead.end;
}

static bool is_in_text(const LsTerm *leaf, const char *text, const char *const *language)
{
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word) && word.start - text < LS_SEARCHED_BYTES;)
        if (ls_match_at(leaf, &word, language))
            return true;
    return false;
}

static bool has(GPtrArray *strings, const char *string)
{
    return g_ptr_array_find_with_equal_func(strings, string, g_str_equal, NULL);
}

static bool is_in(const LsTerm *leaf, const LsSearchable *searchable)
{
    for (guint i = 0; i < searchable->facets->len; i++) {
        const char *facet = searchable->facets->pdata[i];
        if (has(leaf->facets, facet) ||
            (leaf->facet_start && g_str_has_prefix(facet, leaf->facet_start) && !has(leaf->hidden, facet)))
            return true;
    }
    for (guint i = 0; leaf->kind == LS_TERM_WORDS && i < searchable->texts->len; i++) {
        const LsFieldText *part = &g_array_index(searchable->texts, LsFieldText, i);
        if ((!leaf->titles_only || part->field == LS_FIELD_TITLE) &&
            is_in_text(leaf, part->text, searchable->language))
            return true;
    }
    return false;
}

static bool is_true_of(const LsTerm *leaf, const LsLink *link, const LsLink *first)
{
    if (leaf->state)
        return leaf->state->holds(leaf->state->of_first ? first : link);
    return (leaf->kind == LS_TERM_SAVED ? first->saved_at : link->modified_at) >= leaf->since;
}

bool ls_match_entry(const LsTerm *term, const GPtrArray *links, const GPtrArray *searchables)
{
    if (ls_term_is_group(term)) {
        bool decisive = term->kind == LS_TERM_ANY;
        for (guint i = 0; i < term->children->len; i++)
            if (ls_match_entry(term->children->pdata[i], links, searchables) == decisive)
                return decisive;
        return !decisive;
    }
    bool indexed = ls_term_is_indexed(term);
    for (guint i = 0; i < (indexed ? searchables : links)->len; i++)
        if (indexed ? is_in(term, searchables->pdata[i]) : is_true_of(term, links->pdata[i], links->pdata[0]))
            return !term->negated;
    return term->negated;
}

static bool names_tag(const LsTerm *leaf, const char *slug)
{
    if (leaf->kind == LS_TERM_TAG)
        return g_str_equal((const char *)leaf->facets->pdata[0] + strlen(LS_MARK_TAG), slug);
    return leaf->kind == LS_TERM_WORDS && !leaf->titles_only && is_in_text(leaf, slug, ls_stem_languages);
}

static bool is_above_tag(const LsTerm *leaf, const char *slug)
{
    return leaf->kind == LS_TERM_TAG && leaf->facet_start &&
           g_str_has_prefix(slug, leaf->facet_start + strlen(LS_MARK_TAG));
}

void ls_match_aliases(const LsTerm *term, GTree *aliases)
{
    g_autoptr(GPtrArray) leaves = ls_term_leaves(term);
    for (guint i = 0; i < leaves->len; i++) {
        const LsTerm *leaf = leaves->pdata[i];
        g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
        for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
            const LsTagAlias *alias = g_tree_node_value(node);
            if (names_tag(leaf, alias->to_slug) || is_above_tag(leaf, alias->to_slug) ||
                (alias->sought_as_given && names_tag(leaf, alias->given_as)))
                g_hash_table_add(targets, alias->to_slug);
        }
        /* The slug itself, or one below it, may now show as another. */
        if (leaf->kind == LS_TERM_TAG &&
            g_tree_lookup(aliases, (const char *)leaf->facets->pdata[0] + strlen(LS_MARK_TAG)))
            g_ptr_array_remove_index(leaf->facets, 0);
        for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
            bool is_sought = g_hash_table_contains(targets, ((LsTagAlias *)g_tree_node_value(node))->to_slug);
            g_autofree char *facet = g_strconcat(LS_MARK_TAG, g_tree_node_key(node), NULL);
            if (is_sought || (leaf->facet_start && g_str_has_prefix(facet, leaf->facet_start)))
                g_ptr_array_add(is_sought ? leaf->facets : leaf->hidden, g_steal_pointer(&facet));
        }
    }
}
