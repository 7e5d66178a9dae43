/* Whatever comes near a search, the best first. Its words and its meaning each give a score, as a share of
 * the best, and the two are mixed. */
#include "services/searcher/answers.h"
#include "services/searcher/hints.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MEANING_SHARE 0.65F
#define EXACT_BONUS 0.05F

/* What has no vector is taken to be nearly as close in meaning as it is in words. */
#define ASSUMED_MEANING 0.85F

#define REST_FACTOR 10 /* times what the failure took */

#define LEAST_SHARE_OF_BEST 0.35F

/* What makes a match near enough: meaning alone, words alone, or some of each. Coverage is as in hints.h. */
typedef struct {
    float cosine;
    float coverage;
    float joint_cosine;
    float joint_coverage;
} Floors;

static const Floors search_floors = { 0.3F, 0.65F, 0.18F, 0.15F };
static const Floors related_floors = { 0.5F, 0.65F, 0.35F, 0.15F };
#define FOREIGN_COSINE 0.8F

/* Some models put all texts close together, so with enough to go by, meaning alone must also stand out. */
#define ENOUGH_VECTORS 100
#define DEVIATIONS 2

typedef struct {
    LsMatcher *matcher;
    const LsHints *hints;
    Floors floors;
    bool *allowed;
    bool *exact;
    float *cosines; /* by entry; or NULL */
} Candidates;

/* `site:guardian` is any site with that in its name. */
static void loosen_sites(LsMatcher *matcher, const LsTerm *term)
{
    g_autoptr(GPtrArray) leaves = ls_term_leaves(term);
    for (guint i = 0; i < leaves->len; i++) {
        const LsTerm *leaf = leaves->pdata[i];
        const char *name = leaf->kind == LS_TERM_SITE ? leaf->facet_start + strlen(LS_MARK_SITE) : "";
        if (!*name || strchr(name, '.')[1] || ls_matcher_hits(matcher, leaf)->count > 0)
            continue;
        g_autofree char *piece = g_strndup(name, strlen(name) - 1);
        g_autoptr(GPtrArray) sites = ls_vocabulary_beginning(matcher->index->vocabulary, LS_MARK_SITE);
        for (guint j = sites->len; j-- > 0;)
            if (!strstr(sites->pdata[j], piece))
                g_ptr_array_remove_index_fast(sites, j);
        g_hash_table_insert(matcher->hits, (LsTerm *)leaf, ls_hits_of_tokens(matcher->index, sites));
    }
}

static bool asks_for_state(const LsTerm *term)
{
    g_autoptr(GPtrArray) leaves = ls_term_leaves(term);
    for (guint i = 0; i < leaves->len; i++) {
        const LsTerm *leaf = leaves->pdata[i];
        if (leaf->state && !g_str_equal(leaf->state->name, "trashed"))
            return true;
    }
    return false;
}

static bool is_among(const json_t *kinds, GQuark kind)
{
    for (size_t i = 0; i < json_array_size(kinds); i++)
        if (g_strcmp0(json_string_value(json_array_get(kinds, i)), g_quark_to_string(kind)) == 0)
            return true;
    return json_array_size(kinds) == 0;
}

static void keep_results(const LsItems *items, const LsTerm *term, const json_t *kinds, bool *allowed)
{
    bool needs_entry = asks_for_state(term);
    GQuark kind = 0;
    bool is_wanted = false;
    for (guint32 i = 0; i < items->all->len; i++) {
        const LsItem *item = ls_item(items, i);
        if (item->exists && item->kind != kind) {
            kind = item->kind;
            is_wanted = is_among(kinds, kind);
        }
        bool stands_alone = item->belongs_to == 0 && !needs_entry;
        allowed[i] &=
            item->exists && is_wanted &&
            (kind == items->link_kind ? items->entries[i] == i : items->entries[i] != 0 || stands_alone);
    }
}

/* An entry is as close as the closest of its links. */
static float *compare_meanings(LsIndex *index, GBytes *sought)
{
    const LsItems *items = index->items;
    float *cosines = ls_vectors_compare(ls_index_vectors(index), sought, items->all->len);
    for (guint32 i = 1; i < items->all->len; i++)
        if (items->entries[i] != i && items->entries[i] != 0)
            cosines[items->entries[i]] = fmaxf(cosines[items->entries[i]], cosines[i]);
    return cosines;
}

/* A model that is away costs a search only its meaning, and is left alone for a while lest every search wait
 * for it. */
static GBytes *embed_words(LsEmbedder *embedder, const LsHints *hints)
{
    static gint64 resting_until;
    if (!embedder || !hints->has_meaning || g_get_monotonic_time() < resting_until)
        return NULL;
    const char *text = hints->text->str;
    gint64 asked_at = g_get_monotonic_time();
    g_autoptr(GPtrArray) vectors = ls_embedder_embed(embedder, &text, 1, LS_LANE_LIVE, NULL);
    if (!vectors)
        resting_until = g_get_monotonic_time() + REST_FACTOR * (g_get_monotonic_time() - asked_at);
    return vectors ? g_bytes_ref(vectors->pdata[0]) : NULL;
}

static float outstanding_cosine(const float *cosines, guint32 count)
{
    double sum = 0;
    double squares = 0;
    guint vectors = 0;
    for (guint32 i = 1; cosines && i < count; i++) {
        if (isnan(cosines[i]))
            continue;
        sum += cosines[i];
        squares += cosines[i] * cosines[i];
        vectors++;
    }
    if (vectors < ENOUGH_VECTORS)
        return 0;
    double mean = sum / vectors;
    double outstanding = mean + DEVIATIONS * sqrt(MAX(squares / vectors - mean * mean, 0));
    return mean > search_floors.cosine ? (float)outstanding : 0;
}

static bool is_near(const Floors *floors, float cosine, float coverage)
{
    return cosine >= floors->cosine || coverage >= floors->coverage ||
           (coverage >= floors->joint_coverage && (isnan(cosine) || cosine >= floors->joint_cosine));
}

static GArray *mix(const Candidates *candidates)
{
    const LsMatcher *matcher = candidates->matcher;
    float best_words = FLT_MIN;
    float best_cosine = search_floors.cosine;
    for (guint32 i = 1; i < matcher->count; i++) {
        if (!candidates->allowed[i])
            continue;
        best_words = MAX(best_words, matcher->scores[i]);
        if (candidates->cosines && candidates->cosines[i] > best_cosine)
            best_cosine = candidates->cosines[i];
    }
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(LsMatch));
    for (guint32 i = 1; i < matcher->count; i++) {
        float cosine = candidates->cosines ? candidates->cosines[i] : NAN;
        if (!candidates->allowed[i] ||
            !(candidates->exact[i] || is_near(&candidates->floors, cosine, candidates->hints->coverage[i])))
            continue;
        float words = matcher->scores[i] / best_words;
        float meaning = isnan(cosine) ? words * ASSUMED_MEANING : MAX(cosine, 0) / best_cosine;
        const LsItem *item = ls_item(matcher->index->items, i);
        LsMatch match = { item, item->saved_at,
                          (1 - MEANING_SHARE) * words + MEANING_SHARE * meaning +
                              (candidates->exact[i] ? EXACT_BONUS : 0),
                          i };
        g_array_append_val(matches, match);
    }
    return matches;
}

static void drop_far_ones(GArray *matches, const bool *exact)
{
    float best = 0;
    for (guint i = 0; i < matches->len; i++)
        best = MAX(best, g_array_index(matches, LsMatch, i).score);
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++) {
        LsMatch match = g_array_index(matches, LsMatch, i);
        if (exact[match.number] || match.score >= LEAST_SHARE_OF_BEST * best)
            g_array_index(matches, LsMatch, kept++) = match;
    }
    g_array_set_size(matches, kept);
}

static json_t *describe(GArray *matches, const Candidates *candidates, const json_t *request)
{
    size_t offset = (size_t)ls_json_int(request, "offset");
    size_t end = offset + (size_t)ls_json_int(request, "limit");
    bool more = matches->len > end;
    ls_matches_keep_first(matches, end, false);
    json_t *found = json_array();
    for (size_t i = offset; i < matches->len; i++) {
        const LsMatch *match = &g_array_index(matches, LsMatch, i);
        json_array_append_new(found,
                              json_pack("{s:s, s:s, s:b}", "kind", g_quark_to_string(match->item->kind), "id",
                                        match->item->id, "exact", candidates->exact[match->number]));
    }
    return json_pack("{s:o, s:b, s:O, s:O}", "found", found, "more", more, "corrections",
                     candidates->hints->corrections, "also_sought", candidates->hints->also_sought);
}

json_t *ls_answer_forgiving(LsIndex *index, LsEmbedder *embedder, const LsTerm *term, const json_t *request)
{
    g_auto(LsMatcher) matcher = ls_matcher_new(index);
    g_auto(LsHints) hints = ls_hints_weigh(&matcher, embedder, term);
    g_autofree bool *exact = ls_matcher_evaluate(&matcher, term, NULL);
    loosen_sites(&matcher, term);
    g_autofree bool *allowed = ls_matcher_evaluate(&matcher, term, hints.leaves);
    keep_results(index->items, term, json_object_get(request, "kinds"), allowed);

    const char *like = ls_json_text(request, "like");
    guint32 model = like ? ls_items_find(index->items, "link", like) : 0;
    allowed[index->items->entries[model]] = false;
    g_autoptr(GBytes) sought =
        model != 0 && index->model ? ls_vectors_get(ls_index_vectors(index), model) : NULL;
    if (!sought)
        sought = embed_words(embedder, &hints);
    if (like)
        memset(exact, false, matcher.count);
    if (hints.is_nonsense && !like) {
        for (guint32 i = 0; i < matcher.count; i++)
            allowed[i] &= exact[i];
        json_object_clear(hints.corrections);
    }
    g_autofree float *cosines = sought ? compare_meanings(index, sought) : NULL;

    Candidates candidates = {
        &matcher, &hints, like ? related_floors : search_floors, allowed, exact, cosines
    };
    candidates.floors.cosine = MAX(candidates.floors.cosine, outstanding_cosine(cosines, matcher.count));
    /* To a model that reads only English, all pages in another language are alike. */
    if (like && ls_item(index->items, model)->language != 0)
        candidates.floors.cosine = FOREIGN_COSINE;
    g_autoptr(GArray) matches = mix(&candidates);
    drop_far_ones(matches, exact);
    return describe(matches, &candidates, request);
}
