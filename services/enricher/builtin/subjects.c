/* Subjects: the tags that a person would file a page under. A page's words propose them, and its meaning
 * decides. Each errs alone, but seldom in the same way: words take a garden spray's "recipe" for cooking, and
 * meaning cannot tell one programming language from the next.
 *
 * Only proposed subjects need vectors, so the built-in model makes each when it is first wanted. */
#include "meaning/vector.h"
#include "services/enricher/builtin/candidate.h"
#include "services/enricher/builtin/cues.h"

#include <math.h>

#define MOST_PROPOSED 16
#define EMBEDDED_AT_ONCE 32
#define LEAST_NEARNESS 0.17F
#define LEAST_FIRST_SCORE 0.18F

/* Of the cosines between a page and all subjects, by the built-in model. */
#define USUAL_NEARNESS 0.05F
#define USUAL_SPREAD 0.075F

typedef struct {
    const LsEvidence *evidence;
    float support; /* by words; 1 is enough */
    float nearness;
    float score;
    bool is_accepted;
} Proposal;

/* The subjects' vectors by their index, NULL where none was wanted yet. */
static GBytes **vectors_of_model(void)
{
    static char *model;
    static GBytes **vectors;
    g_autofree char *current = ls_embedder_name();
    if (!vectors)
        vectors = g_new0(GBytes *, ls_listed_subjects()->len);
    for (guint i = 0; g_strcmp0(model, current) != 0 && i < ls_listed_subjects()->len; i++)
        g_clear_pointer(&vectors[i], g_bytes_unref);
    g_free(model);
    model = g_steal_pointer(&current);
    return vectors;
}

/* Embeds the next few of @subjects that have no vector. Returns how many still have none, or -1. */
static int embed_some(LsEmbedder *embedder, const GPtrArray *subjects, GBytes **vectors, LsLane lane)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < subjects->len; i++) {
        const LsListedSubject *subject = subjects->pdata[i];
        if (vectors[subject->index])
            continue;
        g_ptr_array_add(wanted, &vectors[subject->index]);
        if (texts->len < EMBEDDED_AT_ONCE)
            g_ptr_array_add(texts, subject->description->str);
    }
    g_autoptr(GPtrArray) made = ls_sense_embed(embedder, texts, lane);
    for (guint i = 0; made && i < made->len; i++)
        *(GBytes **)wanted->pdata[i] = g_bytes_ref(made->pdata[i]);
    return made ? (int)(wanted->len - made->len) : -1;
}

void ls_prepare_subjects(LsEmbedder *embedder)
{
    bool is_wanted = !ls_embedder_has_vocabulary(embedder);
    while (is_wanted)
        is_wanted = embed_some(embedder, ls_listed_subjects(), vectors_of_model(), LS_LANE_BULK) > 0;
}

/* Another model's cosines have another range, so they are brought into the built-in one's. */
static bool rescale(const LsSense *sense, GBytes **vectors, Proposal *proposals, guint count)
{
    float all = (float)ls_listed_subjects()->len;
    float mean = 0;
    float square = 0;
    for (guint i = 0; i < ls_listed_subjects()->len; i++) {
        float nearness = ls_vector_cosine(sense->vector, vectors[i]);
        mean += nearness / all;
        square += nearness * nearness / all;
    }
    float variance = square - mean * mean;
    if (variance < 1e-5F)
        return false;
    for (guint i = 0; i < count; i++)
        proposals[i].nearness =
            USUAL_NEARNESS + (proposals[i].nearness - mean) * USUAL_SPREAD / sqrtf(variance);
    return true;
}

static bool measure_nearness(const LsSense *sense, Proposal *proposals, guint count)
{
    if (!sense->vector)
        return false;
    g_autoptr(GPtrArray) proposed = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(proposed, (void *)proposals[i].evidence->subject);
    bool is_builtin = ls_sense_is_at_hand(sense);
    GBytes **vectors = vectors_of_model();
    /* An API that was away at the start catches up a little with each page. */
    if (embed_some(sense->embedder, is_builtin ? proposed : ls_listed_subjects(), vectors, LS_LANE_LIVE) != 0)
        return false;
    for (guint i = 0; i < count; i++)
        proposals[i].nearness =
            ls_vector_cosine(sense->vector, vectors[proposals[i].evidence->subject->index]);
    return is_builtin || rescale(sense, vectors, proposals, count);
}

static int compare_proposals(const void *one, const void *other)
{
    return ls_best_first(((const Proposal *)one)->score, ((const Proposal *)other)->score);
}

static bool is_plausible(const Proposal *proposal)
{
    const LsEvidence *evidence = proposal->evidence;
    /* One word that has other senses, such as the colour "rust", sways the model as it does the list. */
    if (evidence->cues == 1 && !evidence->is_named)
        return proposal->nearness >= (evidence->touches_title ? 2 : 3) * LEAST_NEARNESS;
    bool is_dwelt_on = evidence->is_titled && proposal->support >= 2;
    return proposal->nearness >= LEAST_NEARNESS * (is_dwelt_on ? 0.6F : 1);
}

/* The less the title and the words speak for a further subject, the nearer it has to come to the first. */
static float least_further_score(const Proposal *proposal, float first)
{
    const LsEvidence *evidence = proposal->evidence;
    if (evidence->is_titled ? proposal->support >= 0.6F
                            : evidence->touches_title && proposal->support >= 1.6F)
        return MAX(0.36F, first * 0.45F);
    if (evidence->touches_title && proposal->support >= 0.6F)
        return MAX(0.25F, first * 0.65F);
    return MAX(0.4F, first * (proposal->support >= 1.6F ? 0.62F : proposal->support >= 1.3F ? 0.72F : 0.9F));
}

static void judge_by_meaning(Proposal *proposals, guint count)
{
    for (Proposal *p = proposals; p < proposals + count; p++)
        if (is_plausible(p))
            p->score = p->nearness + 0.1F * log2f(MIN(p->support, 3)) + (p->evidence->is_titled ? 0.12F : 0);
    qsort(proposals, count, sizeof *proposals, compare_proposals);
    for (Proposal *p = proposals; p < proposals + count; p++)
        p->is_accepted =
            p->score >= (p == proposals ? LEAST_FIRST_SCORE : least_further_score(p, proposals->score));
}

/* An English page meets far more subjects' cues by chance, so more is asked of all but its first. */
static void judge_by_words(Proposal *proposals, guint count, bool is_english)
{
    for (Proposal *p = proposals; p < proposals + count; p++) {
        bool is_attested = p->evidence->cues >= 3 || p->evidence->is_named;
        p->score = is_attested ? p->support * (is_english && p->evidence->is_titled ? 1.5F : 1) : 0;
    }
    qsort(proposals, count, sizeof *proposals, compare_proposals);
    for (Proposal *p = proposals; p < proposals + count; p++) {
        float least = !is_english ? MAX(1, proposals->score * 0.42F)
                      : p == proposals
                          ? 0.85F
                          : MAX(1.5F, proposals->score * (p->evidence->is_titled ? 0.3F : 0.55F));
        p->is_accepted = p->score >= least;
    }
}

static void add_candidate(GArray *candidates, LsCandidateKind kind, const char *name, float score,
                          bool is_coinable)
{
    LsCandidate candidate = { g_strdup(name), .score = score, .kind = kind, .is_coinable = is_coinable };
    g_array_append_val(candidates, candidate);
}

void ls_find_subjects(const LsProse *prose, const LsSense *sense, GArray *candidates)
{
    g_autoptr(GArray) evidence = ls_gather_evidence(prose);
    /* A long page touches on many things in passing. Other languages have fewer cues to find. */
    float enough =
        (3.2F + sqrtf((float)prose->text_tokens) / 8.5F) * (ls_prose_is_english(prose) ? 1 : 0.85F);
    Proposal proposals[MOST_PROPOSED];
    guint count = MIN(evidence->len, MOST_PROPOSED);
    for (guint i = 0; i < count; i++)
        proposals[i] = (Proposal){ &g_array_index(evidence, LsEvidence, i),
                                   g_array_index(evidence, LsEvidence, i).weight / enough };
    if (measure_nearness(sense, proposals, count))
        judge_by_meaning(proposals, count);
    else
        judge_by_words(proposals, count, ls_prose_is_english(prose));

    for (const Proposal *p = proposals;
         p < proposals + count && p->score > 0 && (p->is_accepted || p->score > proposals->score / 2); p++)
        add_candidate(candidates, LS_CANDIDATE_SUBJECT, p->evidence->subject->name,
                      p->score / proposals->score, p->is_accepted);
    for (const Proposal *p = proposals; p < proposals + MIN(count, 2); p++)
        if (p->is_accepted && p->evidence->subject->broader)
            add_candidate(candidates, LS_CANDIDATE_BROADER, p->evidence->subject->broader,
                          p->score / proposals->score, true);
}
