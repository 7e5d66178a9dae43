#include "services/enricher/vocabulary.h"

#include "subjects/tags/doubles.h"
#include "subjects/tags/slug.h"

#define MOST_NEW_MODEL_TAGS 5

struct LsVocabulary {
    GHashTable *known;  /* by key */
    GHashTable *barred; /* as ls_tag_letters() gives them */
};

static void free_known_tag(void *tag)
{
    g_free(((LsKnownTag *)tag)->name);
    g_free(tag);
}

LsVocabulary *ls_vocabulary_new(void)
{
    LsVocabulary *vocabulary = g_new(LsVocabulary, 1);
    vocabulary->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_known_tag);
    vocabulary->barred = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return vocabulary;
}

void ls_vocabulary_free(LsVocabulary *vocabulary)
{
    g_hash_table_unref(vocabulary->known);
    g_hash_table_unref(vocabulary->barred);
    g_free(vocabulary);
}

void ls_vocabulary_add(LsVocabulary *vocabulary, const char *key, const char *name, LsTagOrigin origin)
{
    if (g_hash_table_contains(vocabulary->known, key))
        return;
    LsKnownTag tag = { g_strdup(name), origin };
    g_hash_table_insert(vocabulary->known, g_strdup(key), g_memdup2(&tag, sizeof tag));
}

void ls_vocabulary_respell(LsVocabulary *vocabulary, const char *key, const char *name, LsTagOrigin origin)
{
    g_hash_table_remove(vocabulary->known, key);
    ls_vocabulary_add(vocabulary, key, name, origin);
    g_autofree char *own_key = ls_tag_key(name);
    ls_vocabulary_add(vocabulary, own_key, name, origin);
}

const LsKnownTag *ls_vocabulary_find(const LsVocabulary *vocabulary, const char *key)
{
    return g_hash_table_lookup(vocabulary->known, key);
}

static const LsKnownTag *find_by_name(const LsVocabulary *vocabulary, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    return ls_vocabulary_find(vocabulary, key);
}

const char *ls_vocabulary_spelling(const LsVocabulary *vocabulary, const char *name)
{
    const LsKnownTag *known = find_by_name(vocabulary, name);
    return known ? known->name : name;
}

void ls_vocabulary_bar(LsVocabulary *vocabulary, const char *name)
{
    g_hash_table_add(vocabulary->barred, ls_tag_letters(ls_vocabulary_spelling(vocabulary, name)));
}

void ls_vocabulary_bar_doubles(LsVocabulary *vocabulary, const char *name)
{
    g_autoptr(GPtrArray) doubles = ls_tag_doubles(ls_vocabulary_spelling(vocabulary, name));
    for (guint i = 0; i < doubles->len; i++)
        g_hash_table_add(vocabulary->barred, g_strdup(doubles->pdata[i]));
}

bool ls_vocabulary_take(const LsVocabulary *vocabulary, const char *name, GPtrArray *tags)
{
    const char *spelt = ls_vocabulary_spelling(vocabulary, name);
    g_autofree char *letters = ls_tag_letters(spelt);
    if (!*letters || g_hash_table_contains(vocabulary->barred, letters))
        return false;
    for (guint i = 0; i < tags->len; i++)
        if (ls_tags_are_doubles(tags->pdata[i], spelt))
            return false;
    g_ptr_array_add(tags, g_strdup(spelt));
    return true;
}

GPtrArray *ls_vocabulary_fold(const LsVocabulary *vocabulary, const GPtrArray *names)
{
    GPtrArray *tags = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len && tags->len < LS_MOST_MACHINE_TAGS; i++) {
        const LsKnownTag *known = find_by_name(vocabulary, names->pdata[i]);
        if (known && known->origin == LS_TAG_USER)
            ls_vocabulary_take(vocabulary, names->pdata[i], tags);
    }
    guint coined = 0;
    for (guint i = 0; i < names->len && tags->len < LS_MOST_MACHINE_TAGS; i++) {
        if (find_by_name(vocabulary, names->pdata[i]))
            ls_vocabulary_take(vocabulary, names->pdata[i], tags);
        else if (coined < MOST_NEW_MODEL_TAGS)
            coined += ls_vocabulary_take(vocabulary, names->pdata[i], tags);
    }
    return tags;
}
