#include "services/enricher/builtin/cues.h"

#include "services/enricher/builtin/candidate.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

#define SURE_CUE 2.0F /* how much more a cue counts that nearly names its subject */
#define DESCRIBING_CUES 9

typedef struct Cue Cue;
struct Cue {
    const char *second; /* the stem that must follow, or NULL */
    Cue *next;          /* that begins with the same stem */
    guint index;
    const LsListedSubject *subject;
    bool is_sure;
    bool is_name; /* the subject's own, which may have other senses: "rust" */
};

/* Loaded when a language is first met, and kept. */
typedef struct {
    GHashTable *by_stem;
    GPtrArray *cues;
    GPtrArray *subjects;
    GStringChunk *strings;
} CueList;

typedef struct {
    float weight;
    bool in_title;
} Mentions;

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
static void add_cue(CueList *list, const char *language, const LsListedSubject *subject, char *text)
{
    Cue cue = { .subject = subject, .is_sure = *text == '!' };
    text += cue.is_sure;
    cue.is_name = g_str_has_prefix(subject->name, text) && strlen(subject->name) <= strlen(text) + 1;
    char *gap = strchr(text, '_');
    if (gap) {
        *gap = '-';
        index_cue(list, ls_language_stem(language, text, list->strings), cue);
        *gap = '\0';
        cue.second = ls_language_stem(language, gap + 1, list->strings);
    }
    index_cue(list, ls_language_stem(language, text, list->strings), cue);
}

static void describe(LsListedSubject *subject, const char *cue)
{
    g_autofree char *words = g_strdelimit(g_strdup(cue + (*cue == '!')), "_-", ' ');
    if (!subject->description->len)
        g_string_append_printf(subject->description, "%s:", words);
    else if (!strstr(subject->description->str, words))
        g_string_append_printf(subject->description, " %s,", words);
}

/* "name < broader: cue cue" */
static void add_subject(CueList *list, const char *language, char *entry)
{
    char *heading = strsep(&entry, ":");
    g_auto(GStrv) names = g_strsplit(heading, " < ", 2);
    LsListedSubject *subject = g_new(LsListedSubject, 1);
    *subject = (LsListedSubject){ g_intern_string(names[0]), g_intern_string(names[1]), g_string_new(NULL),
                                  list->subjects->len };
    g_ptr_array_add(list->subjects, subject);
    describe(subject, subject->name);
    guint count = 0;
    for (char *cue; (cue = strsep(&entry, " \n"));) {
        if (!*cue)
            continue;
        if (count++ < DESCRIBING_CUES)
            describe(subject, cue);
        add_cue(list, language, subject, cue);
    }
}

static CueList *load_cues(const char *language)
{
    CueList *list = g_new(CueList, 1);
    *list = (CueList){ g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(), g_ptr_array_new(),
                       g_string_chunk_new(4096) };
    g_autofree char *path = g_strdup_printf("/lifestream/services/enricher/subjects/%s.txt", language);
    g_autoptr(GBytes) file = g_resources_lookup_data(path, 0, NULL);
    /* An indented line goes on with the one before. */
    g_auto(GStrv) entries = g_regex_split_simple("\n(?! )", file ? g_bytes_get_data(file, NULL) : "", 0, 0);
    for (char **entry = entries; *entry; entry++)
        if (**entry && **entry != '#')
            add_subject(list, language, *entry);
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

const GPtrArray *ls_listed_subjects(void)
{
    return cues_for("en")->subjects;
}

bool ls_subject_has_cue(const char *subject, const char *key)
{
    for (const Cue *cue = g_hash_table_lookup(cues_for("en")->by_stem, key); cue; cue = cue->next)
        if (!cue->second && g_str_equal(cue->subject->name, subject))
            return true;
    return false;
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

static bool is_pair(const Cue *cue, const LsProseToken *token, const LsProseToken *end)
{
    return cue->second && token + 1 < end && token[1].continues &&
           g_str_equal(cue->second, token[1].word->term->stem);
}

static void weigh_sentence(const LsProse *prose, const LsSentence *sentence, const Cue **by_term,
                           Mentions *mentions)
{
    const LsProseToken *token = ls_sentence_tokens(prose, sentence);
    const LsProseToken *end = token + sentence->tokens;
    for (bool ends_name = false; token < end; token++) {
        const Cue *first = by_term[token->word->term->index];
        bool begins_name = false;
        for (const Cue *cue = first; cue; cue = cue->next)
            begins_name |= cue->is_sure && is_pair(cue, token, end);
        for (const Cue *cue = first; cue; cue = cue->next) {
            /* "Interior design" says nothing for design, nor "travel agent" for AI. */
            if (cue->second ? !is_pair(cue, token, end) : !cue->is_sure && (begins_name || ends_name))
                continue;
            mentions[cue->index].weight += ls_sentence_weight(sentence);
            mentions[cue->index].in_title |= sentence->zone == LS_ZONE_TITLE;
        }
        ends_name = begins_name;
    }
}

static const LsListedSubject *in_english(const LsListedSubject *subject)
{
    const GPtrArray *english = ls_listed_subjects();
    for (guint i = 0; i < english->len; i++)
        if (((const LsListedSubject *)english->pdata[i])->name == subject->name)
            return english->pdata[i];
    return subject;
}

static LsEvidence *evidence_for(GArray *gathered, const LsListedSubject *subject)
{
    for (guint i = gathered->len; i-- > 0;)
        if (g_array_index(gathered, LsEvidence, i).subject->name == subject->name)
            return &g_array_index(gathered, LsEvidence, i);
    g_array_append_val(gathered, (LsEvidence){ in_english(subject) });
    return &g_array_index(gathered, LsEvidence, gathered->len - 1);
}

static void gather(const LsProse *prose, const char *language, GArray *gathered)
{
    const CueList *list = cues_for(language);
    g_autofree const Cue **by_term =
        first_cues(prose, list, !g_str_equal(language, ls_prose_word_lists(prose)));
    g_autofree Mentions *mentions = g_new0(Mentions, list->cues->len);
    for (guint i = 0; i < prose->sentences->len; i++)
        weigh_sentence(prose, ls_prose_sentence(prose, i), by_term, mentions);

    for (guint i = 0; i < list->cues->len; i++) {
        float weight = mentions[i].weight;
        if (weight == 0)
            continue;
        const Cue *cue = list->cues->pdata[i];
        LsEvidence *evidence = evidence_for(gathered, cue->subject);
        /* Many cues say more than one cue many times, which may be meant in another sense. */
        evidence->weight += cue->is_sure ? SURE_CUE * powf(weight, 0.6F) : log2f(1 + MIN(weight, 7)) * 0.8F;
        evidence->is_named |= cue->is_sure;
        evidence->is_titled |= mentions[i].in_title && (cue->is_sure || cue->is_name);
        evidence->touches_title |= mentions[i].in_title;
        evidence->cues++;
    }
}

static int compare_evidence(const void *one, const void *other)
{
    return ls_best_first(((const LsEvidence *)one)->weight, ((const LsEvidence *)other)->weight);
}

GArray *ls_gather_evidence(const LsProse *prose)
{
    GArray *gathered = g_array_new(false, false, sizeof(LsEvidence));
    gather(prose, "en", gathered);
    if (!ls_prose_is_english(prose))
        gather(prose, ls_prose_word_lists(prose), gathered);
    g_array_sort(gathered, compare_evidence);
    return gathered;
}
