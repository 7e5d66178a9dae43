/* Subjects: the tags that a person would file a page under, though the page may never use the word.
 * subjects/<language>.txt gives each one's cues, and a page has a subject if it uses several of them. */
#include "services/enricher/builtin/candidate.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

#define MOST_SUBJECTS 6
#define SURE_CUE 2.0F     /* how much more a cue counts that nearly names its subject */
#define LEAST_SHARE 0.42F /* of the best subject's evidence */

typedef struct Cue Cue;
struct Cue {
    const char *second; /* the stem that must follow, or NULL */
    Cue *next;          /* that begins with the same stem */
    guint index;
    guint subject;
    bool is_sure;
};

/* Loaded when a language is first met, and kept. */
typedef struct {
    GHashTable *by_stem;
    GPtrArray *cues;
    GPtrArray *subjects;
    GStringChunk *strings;
} CueList;

typedef struct {
    const char *name;
    float evidence;
    guint cues;
    bool is_named; /* by a sure cue */
} Subject;

static void index_cue(CueList *list, const char *stem, Cue cue)
{
    cue.next = g_hash_table_lookup(list->by_stem, stem);
    for (const Cue *other = cue.next; other; other = other->next)
        if (other->subject == cue.subject && g_strcmp0(other->second, cue.second) == 0)
            return;
    cue.index = list->cues->len;
    Cue *kept = g_memdup2(&cue, sizeof cue);
    g_ptr_array_add(list->cues, kept);
    g_hash_table_insert(list->by_stem, (char *)stem, kept);
}

/* "!open_source" is sure, and is found as "open source" or as "open-source". */
static void add_cue(CueList *list, const char *language, char *text)
{
    Cue cue = { .subject = list->subjects->len - 1, .is_sure = *text == '!' };
    text += cue.is_sure;
    char *gap = strchr(text, '_');
    if (gap) {
        *gap = '-';
        index_cue(list, ls_language_stem(language, text, list->strings), cue);
        *gap = '\0';
        cue.second = ls_language_stem(language, gap + 1, list->strings);
    }
    index_cue(list, ls_language_stem(language, text, list->strings), cue);
}

static CueList *load_cues(const char *language)
{
    CueList *list = g_new(CueList, 1);
    *list = (CueList){ g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(), g_ptr_array_new(),
                       g_string_chunk_new(4096) };
    g_autofree char *path = g_strdup_printf("/lifestream/services/enricher/subjects/%s.txt", language);
    g_autoptr(GBytes) file = g_resources_lookup_data(path, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(file ? g_bytes_get_data(file, NULL) : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(**line == '#' ? "" : *line, " ", -1);
        for (char **word = words; *word; word++) {
            if (g_str_has_suffix(*word, ":"))
                g_ptr_array_add(list->subjects, g_strndup(*word, strlen(*word) - 1));
            else if (**word)
                add_cue(list, language, *word);
        }
    }
    return list;
}

static const CueList *cues_for(const char *language)
{
    static GHashTable *lists;
    if (!lists)
        lists = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(lists, language))
        g_hash_table_insert(lists, g_strdup(language), load_cues(language));
    return g_hash_table_lookup(lists, language);
}

/* By term. In another language, only the English cues that are no English words hold: "linux", not "gift". */
static const Cue **first_cues(const LsProse *prose, const CueList *list, bool borrowed)
{
    const Cue **cues = g_new0(const Cue *, prose->terms->len);
    for (guint i = 0; i < prose->words->len; i++) {
        const LsWord *word = prose->words->pdata[i];
        const Cue *cue = g_hash_table_lookup(list->by_stem, borrowed ? word->text : word->term->stem);
        if (!cue || word->info.class == LS_WORD_STOP)
            continue;
        if (!borrowed ||
            (strlen(word->text) > 3 && ls_lexicon_find("en", word->text).class == LS_WORD_UNKNOWN))
            cues[word->term->index] = cue;
    }
    return cues;
}

static void weigh_mentions(const LsProse *prose, const Cue **by_term, float *weights)
{
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
        for (guint j = 0; j < sentence->tokens; j++) {
            bool is_followed = j + 1 < sentence->tokens && tokens[j + 1].continues;
            for (const Cue *cue = by_term[tokens[j].word->term->index]; cue; cue = cue->next)
                if (!cue->second || (is_followed && g_str_equal(cue->second, tokens[j + 1].word->term->stem)))
                    weights[cue->index] += ls_sentence_weight(sentence);
        }
    }
}

static Subject *find_subject(GArray *subjects, const char *name)
{
    for (guint i = 0; i < subjects->len; i++)
        if (g_str_equal(g_array_index(subjects, Subject, i).name, name))
            return &g_array_index(subjects, Subject, i);
    g_array_append_val(subjects, (Subject){ name });
    return &g_array_index(subjects, Subject, subjects->len - 1);
}

static void gather_evidence(const LsProse *prose, const char *language, GArray *subjects)
{
    const CueList *list = cues_for(language);
    g_autofree const Cue **by_term =
        first_cues(prose, list, !g_str_equal(language, ls_prose_word_lists(prose)));
    g_autofree float *weights = g_new0(float, list->cues->len);
    weigh_mentions(prose, by_term, weights);

    Subject *subject = NULL;
    for (guint i = 0; i < list->cues->len; i++) {
        if (weights[i] == 0)
            continue;
        const Cue *cue = list->cues->pdata[i];
        if (!subject || subject->name != list->subjects->pdata[cue->subject])
            subject = find_subject(subjects, list->subjects->pdata[cue->subject]);
        /* Many cues say more than one cue many times, which may be meant in another sense. */
        subject->evidence +=
            cue->is_sure ? SURE_CUE * powf(weights[i], 0.6F) : log2f(1 + MIN(weights[i], 7)) * 0.8F;
        subject->is_named |= cue->is_sure;
        subject->cues++;
    }
}

static int compare_subjects(const void *one, const void *other)
{
    return ls_best_first(((const Subject *)one)->evidence, ((const Subject *)other)->evidence);
}

/* subjects/broader.txt has the form of a language's list, with subjects for cues. */
static void add_broader(GArray *candidates)
{
    const CueList *list = cues_for("broader");
    for (guint i = 0, count = candidates->len; i < count; i++) {
        const LsCandidate *narrower = &g_array_index(candidates, LsCandidate, i);
        const Cue *cue = g_hash_table_lookup(list->by_stem, narrower->name);
        if (!cue || !narrower->is_coinable)
            continue;
        LsCandidate broader = { g_strdup(list->subjects->pdata[cue->subject]), .score = narrower->score,
                                .kind = LS_CANDIDATE_BROADER, .is_coinable = true };
        g_array_append_val(candidates, broader);
    }
}

void ls_find_subjects(const LsProse *prose, GArray *candidates)
{
    g_autoptr(GArray) subjects = g_array_new(false, false, sizeof(Subject));
    gather_evidence(prose, "en", subjects);
    bool is_english = g_str_equal(ls_prose_word_lists(prose), "en");
    if (!is_english)
        gather_evidence(prose, ls_prose_word_lists(prose), subjects);
    g_array_sort(subjects, compare_subjects);

    /* A long page touches on many things in passing. Other languages have fewer cues to find. */
    float enough = (3.2F + sqrtf((float)prose->text_tokens) / 8.5F) * (is_english ? 1 : 0.85F);
    float best = 0;
    for (guint i = 0; i < MIN(subjects->len, MOST_SUBJECTS); i++) {
        const Subject *subject = &g_array_index(subjects, Subject, i);
        if (subject->evidence < enough * 0.7F || (subject->cues < 3 && !subject->is_named))
            continue;
        best = MAX(best, subject->evidence);
        LsCandidate candidate = { .name = g_strdup(subject->name),
                                  .score = subject->evidence / best,
                                  .kind = LS_CANDIDATE_SUBJECT,
                                  .is_coinable = subject->evidence >= MAX(enough, best * LEAST_SHARE) };
        g_array_append_val(candidates, candidate);
    }
    add_broader(candidates);
}
