/* The tokens are kept end to end, in a list for each first two bytes. Going through a list is quick enough
 * for every question that is asked of it, and it costs no more than the tokens' own bytes. */
#include "services/searcher/vocabulary.h"

#include "subjects/words/scan.h"

#include <string.h>
#include <xxhash.h>

#define LISTS 65536
#define FEWEST_SLOTS 4096

struct LsVocabulary {
    GString *lists[LISTS]; /* each token ends with a NUL */
    GString *unsaved;      /* likewise */
    size_t count;
    guint64 *hashes; /* an open table, in which 0 is free; made when a token is first added */
    size_t slots;
};

#define FOR_EACH_TOKEN(token, list) \
    for (const char *token = (list) ? (list)->str : NULL; (token) && *(token); (token) += strlen(token) + 1)

static guint list_of(const char *token, size_t length)
{
    return (guint)(guchar)token[0] << 8 | (length > 1 ? (guchar)token[1] : 0);
}

static void append(LsVocabulary *vocabulary, const char *token, size_t length)
{
    GString **list = &vocabulary->lists[list_of(token, length)];
    if (!*list)
        *list = g_string_new(NULL);
    g_string_append_c(g_string_append_len(*list, token, (gssize)length), '\0');
    vocabulary->count++;
}

LsVocabulary *ls_vocabulary_load(LsStore *store)
{
    LsVocabulary *vocabulary = g_new0(LsVocabulary, 1);
    vocabulary->unsaved = g_string_new(NULL);
    sqlite3_stmt *select = ls_store_prepare(store, "select tokens from vocabulary");
    while (ls_store_step(store, select))
        for (const char *token = (const char *)sqlite3_column_text(select, 0); *token;
             token += strlen(token) + 1)
            append(vocabulary, token, strlen(token));
    return vocabulary;
}

void ls_vocabulary_free(LsVocabulary *vocabulary)
{
    for (guint i = 0; i < LISTS; i++)
        if (vocabulary->lists[i])
            g_string_free(vocabulary->lists[i], TRUE);
    g_string_free(vocabulary->unsaved, TRUE);
    g_free(vocabulary->hashes);
    g_free(vocabulary);
}

/* False if it was there already. */
static bool note_hash(LsVocabulary *vocabulary, const char *token, size_t length)
{
    guint64 hash = XXH3_64bits(token, length) | 1;
    size_t slot = (hash >> 1) & (vocabulary->slots - 1);
    for (; vocabulary->hashes[slot] != 0; slot = (slot + 1) & (vocabulary->slots - 1))
        if (vocabulary->hashes[slot] == hash)
            return false;
    vocabulary->hashes[slot] = hash;
    return true;
}

static void hash_all(LsVocabulary *vocabulary)
{
    g_free(vocabulary->hashes);
    vocabulary->slots = MAX(FEWEST_SLOTS, (size_t)1 << g_bit_storage(2 * vocabulary->count));
    vocabulary->hashes = g_new0(guint64, vocabulary->slots);
    for (guint i = 0; i < LISTS; i++)
        FOR_EACH_TOKEN(token, vocabulary->lists[i])
    note_hash(vocabulary, token, strlen(token));
}

void ls_vocabulary_add(LsVocabulary *vocabulary, const char *token, size_t length)
{
    if (4 * vocabulary->count >= 3 * vocabulary->slots)
        hash_all(vocabulary);
    if (!note_hash(vocabulary, token, length))
        return;
    append(vocabulary, token, length);
    g_string_append_c(g_string_append_len(vocabulary->unsaved, token, (gssize)length), '\0');
}

size_t ls_vocabulary_size(const LsVocabulary *vocabulary)
{
    return vocabulary->count;
}

void ls_vocabulary_save(LsVocabulary *vocabulary, LsStore *store)
{
    if (vocabulary->unsaved->len == 0)
        return;
    sqlite3_stmt *insert = ls_store_prepare(store, "insert into vocabulary values (?)");
    sqlite3_bind_blob64(insert, 1, vocabulary->unsaved->str, vocabulary->unsaved->len, SQLITE_STATIC);
    ls_store_step(store, insert);
    g_string_truncate(vocabulary->unsaved, 0);
}

GPtrArray *ls_vocabulary_beginning(const LsVocabulary *vocabulary, const char *start)
{
    GPtrArray *found = g_ptr_array_new();
    size_t length = strlen(start);
    guint first = list_of(start, length);
    for (guint i = first; i <= (length > 1 ? first : first | 0xFF); i++)
        FOR_EACH_TOKEN(token, vocabulary->lists[i])
    if (strncmp(token, start, length) == 0)
        g_ptr_array_add(found, (char *)token);
    return found;
}

GPtrArray *ls_vocabulary_containing(const LsVocabulary *vocabulary, const char *piece)
{
    GPtrArray *found = g_ptr_array_new();
    size_t length = strlen(piece);
    for (guint i = 0; i < LISTS; i++) {
        const GString *list = vocabulary->lists[i];
        for (const char *at = list ? list->str : NULL;
             at && (at = memmem(at, (size_t)(list->str + list->len - at), piece, length)); at += strlen(at)) {
            const char *before = memrchr(list->str, '\0', (size_t)(at - list->str));
            g_ptr_array_add(found, (char *)(before ? before + 1 : list->str));
        }
    }
    return found;
}

/* Tries each kind of edit at the first difference. With so few edits that is quicker than filling a table. */
static bool is_within(const char *left, const char *right, guint edits)
{
    for (; *left && g_utf8_get_char(left) == g_utf8_get_char(right); left = g_utf8_next_char(left))
        right = g_utf8_next_char(right);
    if (edits == 0 || !*left || !*right)
        return edits == 0 ? !*left && !*right
                          : (guint)(g_utf8_strlen(left, -1) + g_utf8_strlen(right, -1)) <= edits;
    const char *left_rest = g_utf8_next_char(left);
    const char *right_rest = g_utf8_next_char(right);
    bool swapped = g_utf8_get_char(left) == g_utf8_get_char(right_rest) &&
                   g_utf8_get_char(right) == g_utf8_get_char(left_rest);
    return is_within(left_rest, right_rest, edits - 1) || is_within(left_rest, right, edits - 1) ||
           is_within(left, right_rest, edits - 1) ||
           (swapped && is_within(g_utf8_next_char(left_rest), g_utf8_next_char(right_rest), edits - 1));
}

GPtrArray *ls_vocabulary_near(const LsVocabulary *vocabulary, const char *word, guint edits)
{
    GPtrArray *found = g_ptr_array_new();
    int length = (int)strlen(word);
    int slack = (int)edits * (int)(g_utf8_next_char(word) - word);
    for (guint i = 0; i < LISTS; i++) {
        char first = (char)(i >> 8);
        char second = (char)i;
        if (!vocabulary->lists[i] || !ls_word_may_begin(first) ||
            (first != word[0] && first != word[1] && second != word[0] && second != word[1]))
            continue;
        FOR_EACH_TOKEN(token, vocabulary->lists[i])
        if (ABS((int)strlen(token) - length) <= slack && is_within(word, token, edits) &&
            !is_within(word, token, edits - 1))
            g_ptr_array_add(found, (char *)token);
    }
    return found;
}
