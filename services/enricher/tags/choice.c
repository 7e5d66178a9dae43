#include "services/enricher/tags/choice.h"

#include "common/config.h"
#include "services/enricher/builtin/candidate.h"
#include "services/enricher/library.h"
#include "services/enricher/tags/spelling.h"
#include "subjects/tags/doubles.h"
#include "subjects/tags/slug.h"

#define MOST_LEARNED_TAGS 4
#define MOST_MENTIONED_TAGS 3

void ls_choice_clear(LsChoice *choice)
{
    g_clear_pointer(&choice->tags, g_ptr_array_unref);
    g_clear_pointer(&choice->personal, g_ptr_array_unref);
}

static bool is_users(const LsVocabulary *vocabulary, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    const LsKnownTag *known = ls_vocabulary_find(vocabulary, key);
    return known && known->origin == LS_TAG_USER;
}

/* What the library knows of @keys and of the learned tags, with all that the user does not want here barred.
 */
static LsVocabulary *consult_library(LsDb *db, const LsLink *link, const LsStudy *study,
                                     const GPtrArray *keys, GError **error)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < keys->len; i++)
        g_ptr_array_add(wanted, g_strdup(keys->pdata[i]));
    for (guint i = 0; i < study->verdicts->len; i++)
        g_ptr_array_add(wanted, ls_tag_key(g_array_index(study->verdicts, LsVerdict, i).name));
    LsVocabulary *vocabulary = ls_library_vocabulary(db, link, wanted, error);
    for (guint i = 0; vocabulary && i < study->verdicts->len; i++) {
        const LsVerdict *verdict = &g_array_index(study->verdicts, LsVerdict, i);
        if (verdict->fit == LS_FIT_REFUSED)
            ls_vocabulary_bar(vocabulary, verdict->name);
    }
    for (guint i = 0; vocabulary && i < keys->len; i++)
        if (g_hash_table_contains(study->deleted, keys->pdata[i]) && !is_users(vocabulary, keys->pdata[i]))
            ls_vocabulary_bar(vocabulary, keys->pdata[i]);
    return vocabulary;
}

static bool has_own(const LsLink *link, const char *name, bool (*matches)(const char *one, const char *other))
{
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        if (tag->origin == LS_TAG_USER && matches(tag->name, name))
            return true;
    }
    return false;
}

static bool share_key(const char *one, const char *other)
{
    g_autofree char *key = ls_tag_key(one);
    g_autofree char *other_key = ls_tag_key(other);
    return g_str_equal(key, other_key);
}

/* A name that was renamed away and then given again would, from a machine, follow the rename. */
static void take_learned(const LsLink *link, const LsStudy *study, const LsVocabulary *vocabulary,
                         GPtrArray *tags)
{
    for (guint i = 0; i < study->verdicts->len && tags->len < MOST_LEARNED_TAGS; i++) {
        const LsVerdict *verdict = &g_array_index(study->verdicts, LsVerdict, i);
        if (verdict->fit == LS_FIT_GIVEN && !has_own(link, verdict->name, share_key) &&
            share_key(ls_vocabulary_spelling(vocabulary, verdict->name), verdict->name))
            ls_vocabulary_take(vocabulary, verdict->name, tags);
    }
}

/* Whether the page gives the name away by itself, in its words or as one of the subjects that anyone would
 * get. */
static bool is_pages_own(const LsStudy *study, const LsVocabulary *vocabulary, const char *name)
{
    const GArray *candidates = study->analysis->candidates;
    for (guint i = 0; i < candidates->len; i++) {
        const LsCandidate *candidate = &g_array_index(candidates, LsCandidate, i);
        if (candidate->score >= LS_LEAST_MENTION_SCORE &&
            share_key(ls_vocabulary_spelling(vocabulary, candidate->name), name))
            return true;
    }
    return false;
}

static bool settle(LsDb *db, const LsLink *link, const LsStudy *study, LsVocabulary *vocabulary,
                   const GPtrArray *proposed, LsChoice *choice, GError **error)
{
    if (!ls_respell_doubles(db, link, proposed, vocabulary, error))
        return false;
    bool only_own = g_str_equal(ls_setting("LIFESTREAM_OWN_TAGS_ONLY"), "on");
    *choice = (LsChoice){ g_ptr_array_new_with_free_func(g_free), g_ptr_array_new() };
    take_learned(link, study, vocabulary, choice->tags);
    for (guint i = 0; i < proposed->len && choice->tags->len < LS_MOST_MACHINE_TAGS; i++) {
        const char *name = ls_vocabulary_spelling(vocabulary, proposed->pdata[i]);
        /* The very same tag hides behind the user's, and shows if that is undone. */
        bool doubles_own = has_own(link, name, ls_tags_are_doubles) && !has_own(link, name, share_key);
        if (!doubles_own && (!only_own || is_users(vocabulary, proposed->pdata[i])))
            ls_vocabulary_take(vocabulary, proposed->pdata[i], choice->tags);
    }
    for (guint i = 0; i < choice->tags->len; i++) {
        char *name = choice->tags->pdata[i];
        if (is_users(vocabulary, name) && !is_pages_own(study, vocabulary, name))
            g_ptr_array_add(choice->personal, name);
    }
    return true;
}

bool ls_choose_builtin(LsDb *db, const LsLink *link, const LsStudy *study, LsChoice *choice, GError **error)
{
    g_autoptr(LsVocabulary) vocabulary = consult_library(db, link, study, study->analysis->keys, error);
    if (!vocabulary)
        return false;
    g_autoptr(GPtrArray) proposed = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < study->mentioned->len && proposed->len < MOST_MENTIONED_TAGS; i++)
        if (is_users(vocabulary, study->mentioned->pdata[i]))
            ls_vocabulary_take(vocabulary, study->mentioned->pdata[i], proposed);
    g_ptr_array_extend_and_steal(proposed, ls_analysis_tags(study->analysis, vocabulary));
    return settle(db, link, study, vocabulary, proposed, choice, error);
}

bool ls_choose_from(LsDb *db, const LsLink *link, const LsStudy *study, const GPtrArray *names,
                    LsChoice *choice, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(keys, ls_tag_key(names->pdata[i]));
    g_autoptr(LsVocabulary) vocabulary = consult_library(db, link, study, keys, error);
    g_autoptr(GPtrArray) proposed = vocabulary ? ls_vocabulary_fold(vocabulary, names) : NULL;
    return vocabulary && settle(db, link, study, vocabulary, proposed, choice, error);
}
