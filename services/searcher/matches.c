#include "services/searcher/matches.h"

#include <string.h>

#define NEIGHBOUR_WEIGHT 0.4F

LsMatcher ls_matcher_new(LsIndex *index)
{
    ls_index_wake(index);
    ls_items_resolve(index->items);
    guint32 count = index->items->all->len;
    return (LsMatcher){ index, count, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ls_hits_free),
                        g_new0(float, count) };
}

void ls_matcher_clear(LsMatcher *matcher)
{
    g_hash_table_unref(matcher->hits);
    g_free(matcher->scores);
}

const LsHits *ls_matcher_hits(LsMatcher *matcher, const LsTerm *leaf)
{
    LsHits *hits = g_hash_table_lookup(matcher->hits, leaf);
    if (!hits) {
        hits = ls_hits_of_leaf(matcher->index, leaf);
        g_hash_table_insert(matcher->hits, (LsTerm *)leaf, hits);
    }
    return hits;
}

static void mark_by_facts(const LsItems *items, const LsTerm *leaf, bool *holds)
{
    guint32 bit = leaf->state ? ls_link_state_bit(leaf->state) : 0;
    bool of_any_link = leaf->kind == LS_TERM_MODIFIED || (leaf->state && !leaf->state->of_first);
    for (guint32 i = 1; i < items->all->len; i++) {
        const LsItem *item = ls_item(items, i);
        bool is_so = leaf->state
                         ? (item->states & bit) != 0
                         : (leaf->kind == LS_TERM_SAVED ? item->saved_at : item->modified_at) >= leaf->since;
        holds[of_any_link && item->kind == items->link_kind ? items->entries[i] : i] |= is_so;
    }
}

static bool *evaluate_leaf(LsMatcher *matcher, const LsTerm *leaf)
{
    const LsItems *items = matcher->index->items;
    bool *holds = g_new0(bool, matcher->count);
    const LsHits *hits = ls_term_is_indexed(leaf) ? ls_matcher_hits(matcher, leaf) : NULL;
    for (guint i = 0; hits && i < hits->count; i++)
        holds[hits->all[i].item] = true;
    if (!hits)
        mark_by_facts(items, leaf, holds);
    /* An annotation has the tags, site and states of its entry. */
    bool is_inherited =
        leaf->kind != LS_TERM_WORDS && leaf->kind != LS_TERM_SAVED && leaf->kind != LS_TERM_MODIFIED;
    for (guint32 i = 1; is_inherited && i < matcher->count; i++)
        if (items->entries[i] != 0 && items->entries[i] != i)
            holds[i] = holds[items->entries[i]];
    for (guint32 i = 0; leaf->negated && i < matcher->count; i++)
        holds[i] = !holds[i];
    return holds;
}

static bool *for_all(const LsMatcher *matcher, bool value)
{
    return memset(g_new(bool, matcher->count), value, matcher->count);
}

/* Words that have been looked up come first, since the others need not be once nothing is left. */
static bool *evaluate_group(LsMatcher *matcher, const LsTerm *group, GHashTable *granted)
{
    bool needs_all = group->kind == LS_TERM_ALL;
    bool *holds = for_all(matcher, needs_all);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint i = 0; i < group->children->len; i++)
        g_ptr_array_insert(order, g_hash_table_contains(matcher->hits, group->children->pdata[i]) ? 0 : -1,
                           group->children->pdata[i]);
    for (guint i = 0; i < order->len && (!needs_all || memchr(holds, true, matcher->count)); i++) {
        g_autofree bool *child = ls_matcher_evaluate(matcher, order->pdata[i], granted);
        for (guint32 j = 0; j < matcher->count; j++)
            holds[j] = needs_all ? holds[j] & child[j] : holds[j] | child[j];
    }
    return holds;
}

bool *ls_matcher_evaluate(LsMatcher *matcher, const LsTerm *term, GHashTable *granted)
{
    if (ls_term_is_group(term))
        return evaluate_group(matcher, term, granted);
    return granted && g_hash_table_contains(granted, term) ? for_all(matcher, true)
                                                           : evaluate_leaf(matcher, term);
}

void ls_matcher_score(LsMatcher *matcher, const LsHits *hits, float weight)
{
    weight *= ls_hits_rarity(matcher->index, hits->count);
    for (guint i = 0; i < hits->count; i++) {
        const LsHit *hit = &hits->all[i];
        matcher->scores[hit->item] += weight * ls_hit_score(hit);
    }
}

void ls_matcher_score_neighbours(LsMatcher *matcher, const LsHits *left, const LsHits *right)
{
    g_autoptr(LsHits) hits = ls_hits_of_neighbours(matcher->index, left, right);
    float rarity = ls_hits_rarity(matcher->index, left->count) + ls_hits_rarity(matcher->index, right->count);
    for (guint i = 0; hits && i < hits->count; i++)
        matcher->scores[hits->all[i].item] += NEIGHBOUR_WEIGHT * rarity;
}

int ls_match_compare(const LsMatch *left, const LsMatch *right)
{
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    if (left->time != right->time)
        return left->time > right->time ? -1 : 1;
    return strcmp(right->item->id, left->item->id);
}

static int compare(const void *left, const void *right, void *ascending)
{
    return ascending ? ls_match_compare(right, left) : ls_match_compare(left, right);
}

/* Quickselect, so that a page of many matches does not cost the sorting of them all. */
static void bring_forward(LsMatch *matches, size_t count, size_t wanted, void *ascending)
{
    for (size_t low = 0, high = count; high - low > 1 && low < wanted && wanted < high;) {
        size_t chosen = low + (size_t)g_random_int_range(0, (gint32)(high - low));
        LsMatch pivot = matches[chosen];
        matches[chosen] = matches[high - 1];
        size_t before = low;
        for (size_t i = low; i < high - 1; i++) {
            LsMatch match = matches[i];
            if (compare(&match, &pivot, ascending) < 0) {
                matches[i] = matches[before];
                matches[before++] = match;
            }
        }
        matches[high - 1] = matches[before];
        matches[before] = pivot;
        if (before < wanted)
            low = before + 1;
        else
            high = before;
    }
}

void ls_matches_keep_first(GArray *matches, size_t wanted, bool ascending)
{
    bring_forward((LsMatch *)matches->data, matches->len, wanted, GINT_TO_POINTER(ascending));
    g_array_set_size(matches, (guint)MIN(matches->len, wanted));
    g_array_sort_with_data(matches, compare, GINT_TO_POINTER(ascending));
}
