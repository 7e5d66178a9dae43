#include "services/enricher/builtin/builtin.h"

#include "services/enricher/builtin/candidate.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define FEWEST_TAGS 3

typedef enum {
    USERS, /* the user has given the tag to some link; this holds for every kind */
    KNOWN, /* it is coinable, and in the library already */
    COINABLE,
    NOTHING,
} Demand;

/* Tags are chosen in these rounds, in order. The last four only make up the number. */
static const struct Round {
    LsCandidateKind kind;
    Demand demand;
    float least_score;
    guint most_tags;  /* from this round */
    guint until_tags; /* in all */
} rounds[] = {
    { LS_CANDIDATE_PHRASE, USERS, 0.3F, 3, LS_MOST_MACHINE_TAGS },
    { LS_CANDIDATE_SUBJECT, COINABLE, 0, 3, 5 },
    { LS_CANDIDATE_BROADER, COINABLE, 0.8F, 1, 5 },
    { LS_CANDIDATE_PHRASE, COINABLE, 0.6F, 1, LS_MOST_MACHINE_TAGS },
    { LS_CANDIDATE_PHRASE, KNOWN, 0.5F, 2, LS_MOST_MACHINE_TAGS },
    { LS_CANDIDATE_PHRASE, COINABLE, 0.75F, 1, 5 },
    { LS_CANDIDATE_PHRASE, COINABLE, 0.45F, FEWEST_TAGS, FEWEST_TAGS },
    { LS_CANDIDATE_SUBJECT, NOTHING, 0.3F, 1, FEWEST_TAGS },
    { LS_CANDIDATE_PHRASE, COINABLE, 0.2F, FEWEST_TAGS, FEWEST_TAGS },
    { LS_CANDIDATE_PHRASE, NOTHING, 0, FEWEST_TAGS, FEWEST_TAGS },
};

static void clear_candidate(void *candidate)
{
    g_free(((LsCandidate *)candidate)->name);
    g_free(((LsCandidate *)candidate)->key);
}

static void add_medium(const char *media_type, GArray *candidates)
{
    static const char *const media[] = { "image", "video", "audio" };
    for (size_t i = 0; i < G_N_ELEMENTS(media); i++) {
        if (g_str_has_prefix(media_type, media[i])) {
            LsCandidate candidate = { g_strdup(media[i]), .score = 1, .kind = LS_CANDIDATE_SUBJECT,
                                      .is_coinable = true };
            g_array_append_val(candidates, candidate);
        }
    }
}

LsAnalysis *ls_analyse(const LsPageFacts *page)
{
    g_autoptr(LsProse) prose = ls_prose_new(page);
    LsAnalysis *analysis = g_new(LsAnalysis, 1);
    *analysis = (LsAnalysis){ prose->language, ls_summarise(prose), g_ptr_array_new(),
                              g_array_new(false, false, sizeof(LsCandidate)) };
    g_array_set_clear_func(analysis->candidates, clear_candidate);
    add_medium(page->media_type, analysis->candidates);
    ls_find_subjects(prose, analysis->candidates);
    ls_find_phrases(prose, page, analysis->candidates);
    for (guint i = 0; i < analysis->candidates->len; i++) {
        LsCandidate *candidate = &g_array_index(analysis->candidates, LsCandidate, i);
        candidate->key = ls_tag_key(candidate->name);
        g_ptr_array_add(analysis->keys, candidate->key);
    }
    return analysis;
}

LsAnalysis *ls_analyse_meaning(const LsPageFacts *page, G_GNUC_UNUSED LsEmbedder *embedder,
                               G_GNUC_UNUSED GBytes *vector)
{
    return ls_analyse(page);
}

void ls_builtin_prepare(G_GNUC_UNUSED LsEmbedder *embedder)
{
}

void ls_analysis_free(LsAnalysis *analysis)
{
    g_free(analysis->summaries.brief);
    g_free(analysis->summaries.full);
    g_ptr_array_unref(analysis->keys);
    g_array_unref(analysis->candidates);
    g_free(analysis);
}

static bool qualifies(const LsCandidate *candidate, const struct Round *round, const LsVocabulary *vocabulary)
{
    if (candidate->score < round->least_score)
        return false;
    const LsKnownTag *known = ls_vocabulary_find(vocabulary, candidate->key);
    if (round->demand == USERS)
        return known && known->origin == LS_TAG_USER;
    return candidate->kind == round->kind && (candidate->is_coinable || round->demand == NOTHING) &&
           (known || round->demand != KNOWN);
}

/* Whether one key is part of the other, as "coffee" is of "coffee-grinder" and "wahl" of "wahlkampf". */
static bool overlap(const char *one, const char *other)
{
    bool is_shorter = strlen(one) < strlen(other);
    const char *part = is_shorter ? one : other;
    const char *whole = is_shorter ? other : one;
    const char *found = strstr(whole, part);
    size_t length = strlen(part);
    return found && (length > 3 || ((found == whole || found[-1] == '-') && strchr("-", found[length])));
}

static bool share_a_word(const char *one, const char *other)
{
    g_auto(GStrv) words = g_strsplit(one, "-", -1);
    for (char **word = words; *word; word++)
        if (strlen(*word) > 1 && overlap(*word, other))
            return true;
    return false;
}

/* A phrase may narrow a subject, but a second phrase around the same word says nothing new. */
static bool repeats(const LsCandidate *candidate, const GPtrArray *chosen)
{
    for (guint i = 0; i < chosen->len && candidate->kind == LS_CANDIDATE_PHRASE; i++) {
        const LsCandidate *other = chosen->pdata[i];
        bool narrows = other->kind != LS_CANDIDATE_PHRASE && strchr(candidate->key, '-') &&
                       !strstr(other->key, candidate->key);
        if (!narrows && share_a_word(candidate->key, other->key))
            return true;
    }
    return false;
}

GPtrArray *ls_analysis_tags(const LsAnalysis *analysis, const LsVocabulary *vocabulary)
{
    GPtrArray *tags = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (const struct Round *round = rounds; round < rounds + G_N_ELEMENTS(rounds); round++) {
        guint full = MIN(tags->len + round->most_tags, round->until_tags);
        for (guint i = 0; i < analysis->candidates->len && tags->len < full; i++) {
            LsCandidate *candidate = &g_array_index(analysis->candidates, LsCandidate, i);
            if (qualifies(candidate, round, vocabulary) && !repeats(candidate, chosen) &&
                ls_vocabulary_take(vocabulary, candidate->name, tags))
                g_ptr_array_add(chosen, candidate);
        }
    }
    return tags;
}
