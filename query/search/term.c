#include "query/search/term.h"

LsTerm *ls_term_new(LsTermKind kind)
{
    LsTerm *term = g_new(LsTerm, 1);
    *term = (LsTerm){
        .kind = kind,
        .children = g_ptr_array_new_with_free_func((GDestroyNotify)ls_term_free),
        .words = g_ptr_array_new_with_free_func(g_free),
        .facets = g_ptr_array_new_with_free_func(g_free),
        .hidden = g_ptr_array_new_with_free_func(g_free),
    };
    return term;
}

void ls_term_free(LsTerm *term)
{
    if (!term)
        return;
    g_ptr_array_unref(term->children);
    g_ptr_array_unref(term->words);
    g_ptr_array_unref(term->facets);
    g_ptr_array_unref(term->hidden);
    g_free(term->typed);
    g_free(term->facet_start);
    g_free(term);
}

void ls_term_add(LsTerm *group, LsTerm *child)
{
    if (!child)
        return;
    if (!ls_term_is_group(child) || (child->kind != group->kind && child->children->len > 1)) {
        g_ptr_array_add(group->children, child);
        return;
    }
    while (child->children->len > 0)
        ls_term_add(group, g_ptr_array_steal_index(child->children, 0));
    ls_term_free(child);
}

LsTerm *ls_term_negate(LsTerm *term)
{
    if (term && ls_term_is_group(term))
        term->kind = term->kind == LS_TERM_ALL ? LS_TERM_ANY : LS_TERM_ALL;
    else if (term)
        term->negated = !term->negated;
    for (guint i = 0; term && i < term->children->len; i++)
        ls_term_negate(term->children->pdata[i]);
    return term;
}

static GPtrArray *gather(const LsTerm *term, bool only_sought, GPtrArray *leaves)
{
    if (only_sought ? term->kind == LS_TERM_WORDS && !term->negated : !ls_term_is_group(term))
        g_ptr_array_add(leaves, (LsTerm *)term);
    for (guint i = 0; i < term->children->len; i++)
        gather(term->children->pdata[i], only_sought, leaves);
    return leaves;
}

GPtrArray *ls_term_leaves(const LsTerm *term)
{
    return gather(term, false, g_ptr_array_new());
}

GPtrArray *ls_term_sought(const LsTerm *term)
{
    return gather(term, true, g_ptr_array_new());
}

static LsTerm *none_of(const char *const *names)
{
    LsTerm *any = ls_term_new(LS_TERM_ANY);
    for (const char *const *name = names; *name; name++)
        ls_term_add(any, ls_term_state(*name));
    return ls_term_negate(any);
}

LsTerm *ls_term_state(const char *name)
{
    const LsLinkState *state = ls_link_state_find(name);
    if (!state)
        return NULL;
    if (state->none_of)
        return none_of(state->none_of);
    if (!state->holds)
        return ls_term_facet(LS_TERM_FACET, g_strconcat(LS_MARK_STATE, state->name, NULL));
    LsTerm *term = ls_term_new(LS_TERM_STATE);
    term->state = state;
    return term;
}

LsTerm *ls_term_word(const char *word)
{
    LsTerm *term = ls_term_new(LS_TERM_WORDS);
    g_ptr_array_add(term->words, g_strdup(word));
    term->typed = g_strdup(word);
    term->is_plain = term->stems = true;
    return term;
}

LsTerm *ls_term_facet(LsTermKind kind, char *facet)
{
    LsTerm *term = ls_term_new(kind);
    g_ptr_array_add(term->facets, facet);
    return term;
}

bool ls_term_is_filler(const LsTerm *leaf)
{
    static const char *const fillers[] = {
        /* clang-format off */
        "a", "about", "an", "and", "any", "are", "as", "at", "be", "been", "by", "can", "did", "do", "does", "for",
        "from", "has", "have", "how", "i", "in", "is", "it", "its", "me", "my", "of", "on", "or", "s", "some", "that",
        "the", "their", "there", "this", "to", "was", "were", "what", "when", "where", "which", "who", "why", "will",
        "with", "you", "your", NULL,
    }; /* clang-format on */
    return leaf->is_plain && leaf->words->len == 1 && g_strv_contains(fillers, leaf->words->pdata[0]);
}
