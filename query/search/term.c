#include "query/search/term.h"

LsTerm *ls_term_new(LsTermKind kind)
{
    LsTerm *term = g_new(LsTerm, 1);
    *term = (LsTerm){
        .kind = kind,
        .children = g_ptr_array_new_with_free_func((GDestroyNotify)ls_term_free),
        .words = g_ptr_array_new_with_free_func(g_free),
        .facets = g_ptr_array_new_with_free_func(g_free),
    };
    return term;
}

LsTerm *ls_term_copy(const LsTerm *term)
{
    LsTerm *copy = g_memdup2(term, sizeof *term);
    copy->words = g_ptr_array_ref(term->words);
    copy->facets = g_ptr_array_ref(term->facets);
    copy->children = g_ptr_array_new_with_free_func((GDestroyNotify)ls_term_free);
    for (guint i = 0; i < term->children->len; i++)
        g_ptr_array_add(copy->children, ls_term_copy(term->children->pdata[i]));
    return copy;
}

void ls_term_free(LsTerm *term)
{
    if (!term)
        return;
    g_ptr_array_unref(term->children);
    g_ptr_array_unref(term->words);
    g_ptr_array_unref(term->facets);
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
    static const LsTermKind kinds[] = {
        [LS_STATE_IN_INDEX] = LS_TERM_FLAG,        [LS_STATE_IN_READ] = LS_TERM_READ,
        [LS_STATE_IN_ARCHIVED] = LS_TERM_ARCHIVED, [LS_STATE_IN_TRASHED] = LS_TERM_TRASHED,
        [LS_STATE_IN_TAGS] = LS_TERM_TAGGED,
    };
    const LsLinkState *state = ls_link_state_find(name);
    if (!state)
        return NULL;
    if (state->none_of)
        return none_of(state->none_of);
    LsTerm *term = ls_term_new(kinds[state->place]);
    term->state = state;
    if (term->kind == LS_TERM_FLAG)
        g_ptr_array_add(term->facets, g_strconcat(LS_MARK_FLAG, state->name, NULL));
    return term;
}
