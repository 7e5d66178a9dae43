#include "services/enricher/builtin/builtin.h"

#include "services/enricher/builtin/candidate.h"
#include "services/enricher/builtin/cues.h"
#include "subjects/tags/slug.h"

#include <string.h>

typedef enum {
    ALWAYS,
    IF_KNOWN,   /* the library has the tag already */
    IF_FOREIGN, /* the page is not in English, and so has fewer subjects to be found */
    IF_TITLED,  /* it is in the title, coinable or not */
} Condition;

/* Tags are chosen in these rounds, in order. The last is for a page that would have none. */
static const struct Round {
    LsCandidateKind kind;
    Condition condition;
    float least_score;
    guint most_tags;  /* from this round */
    guint until_tags; /* in all */
} rounds[] = {
    { LS_CANDIDATE_SUBJECT, ALWAYS, 0, 3, 5 },       { LS_CANDIDATE_PHRASE, ALWAYS, 0.86F, 1, 4 },
    { LS_CANDIDATE_BROADER, ALWAYS, 0, 1, 4 },       { LS_CANDIDATE_PHRASE, IF_KNOWN, 0.6F, 1, 5 },
    { LS_CANDIDATE_PHRASE, ALWAYS, 0.7F, 1, 2 },     { LS_CANDIDATE_PHRASE, IF_FOREIGN, 0.6F, 1, 4 },
    { LS_CANDIDATE_PHRASE, IF_FOREIGN, 0.3F, 3, 3 }, { LS_CANDIDATE_PHRASE, IF_TITLED, 0, 1, 1 },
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

void ls_builtin_prepare(LsEmbedder *embedder)
{
    ls_prepare_subjects(embedder);
}

LsAnalysis *ls_analyse(const LsPageFacts *page)
{
    return ls_analyse_meaning(page, NULL, NULL);
}

LsAnalysis *ls_analyse_meaning(const LsPageFacts *page, LsEmbedder *embedder, GBytes *vector)
{
    g_autoptr(LsProse) prose = ls_prose_new(page);
    /* The subjects are described in English, and the built-in model knows nothing else. */
    const LsSense sense =
        embedder && vector && ls_prose_is_english(prose) ? (LsSense){ embedder, vector } : (LsSense){ 0 };
    LsAnalysis *analysis = g_new(LsAnalysis, 1);
    *analysis = (LsAnalysis){ prose->language, ls_summarise(prose, &sense), g_ptr_array_new(),
                              g_array_new(false, false, sizeof(LsCandidate)) };
    g_array_set_clear_func(analysis->candidates, clear_candidate);
    add_medium(page->media_type, analysis->candidates);
    ls_find_subjects(prose, &sense, analysis->candidates);
    ls_find_phrases(prose, page, &sense, analysis->candidates);
    for (guint i = 0; i < analysis->candidates->len; i++) {
        LsCandidate *candidate = &g_array_index(analysis->candidates, LsCandidate, i);
        candidate->key = ls_tag_key(candidate->name);
        g_ptr_array_add(analysis->keys, candidate->key);
    }
    return analysis;
}

void ls_analysis_free(LsAnalysis *analysis)
{
    g_free(analysis->summaries.brief);
    g_free(analysis->summaries.full);
    g_ptr_array_unref(analysis->keys);
    g_array_unref(analysis->candidates);
    g_free(analysis);
}

static bool qualifies(const LsAnalysis *analysis, const LsCandidate *candidate, const struct Round *round,
                      const LsVocabulary *vocabulary)
{
    const LsKnownTag *known = ls_vocabulary_find(vocabulary, candidate->key);
    if (candidate->kind != round->kind || candidate->score < round->least_score)
        return false;
    switch (round->condition) {
    case IF_KNOWN:
        return candidate->is_coinable && known;
    case IF_FOREIGN:
        return candidate->is_coinable && *analysis->language.code &&
               !g_str_equal(analysis->language.code, "en");
    case IF_TITLED:
        return candidate->is_in_title;
    default:
        return candidate->is_coinable;
    }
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

/* Whether the chosen subjects say all that its words do, as "camping" does of "camping-tent". A vague
 * word adds nothing. */
static bool is_implied(const LsCandidate *phrase, const GPtrArray *chosen)
{
    g_auto(GStrv) words = g_strsplit(phrase->key, "-", -1);
    for (char **word = words; *word; word++) {
        bool is_said = ls_lexicon_find("en", *word).class == LS_WORD_VAGUE && words[1] && !phrase->is_name;
        for (guint i = 0; i < chosen->len; i++)
            is_said |= ls_subject_has_cue(((const LsCandidate *)chosen->pdata[i])->name, *word);
        if (!is_said)
            return false;
    }
    return true;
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
    return candidate->kind == LS_CANDIDATE_PHRASE && is_implied(candidate, chosen);
}

GPtrArray *ls_analysis_tags(const LsAnalysis *analysis, const LsVocabulary *vocabulary)
{
    GPtrArray *tags = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (const struct Round *round = rounds; round < rounds + G_N_ELEMENTS(rounds); round++) {
        guint full = MIN(tags->len + round->most_tags, round->until_tags);
        for (guint i = 0; i < analysis->candidates->len && tags->len < full; i++) {
            LsCandidate *candidate = &g_array_index(analysis->candidates, LsCandidate, i);
            if (qualifies(analysis, candidate, round, vocabulary) && !repeats(candidate, chosen) &&
                ls_vocabulary_take(vocabulary, candidate->name, tags))
                g_ptr_array_add(chosen, candidate);
        }
    }
    return tags;
}
