#include "services/searcher/postings.h"

#include "subjects/words/scan.h"

#include <string.h>

/* What FTS5 is given to split begins with one of these. Texts end with a NUL, and tokens with a line feed. */
#define TEXTS 'w'
#define TOKENS 't'

/* Stands between two texts, so that no phrase runs from one into the next. */
#define BETWEEN_TEXTS "."

#define EXACT_COUNTS 4
#define WORDS_BETWEEN "3"

struct LsPostings {
    LsStore *store;
    LsVocabulary *vocabulary; /* while a row is added */
    guint tokens;             /* in that row */
    LsPostingVisitor visit;   /* during a walk */
    void *data;
};

typedef int (*Emit)(void *context, int flags, const char *token, int length, int start, int end);

static int split_tokens(LsPostings *postings, const char *at, const char *end, Emit emit, void *context)
{
    int status = SQLITE_OK;
    for (const char *stop; status == SQLITE_OK && (stop = memchr(at, '\n', (size_t)(end - at)));
         at = stop + 1) {
        if (postings->vocabulary)
            ls_vocabulary_add(postings->vocabulary, at, (size_t)(stop - at));
        status = emit(context, 0, at, (int)(stop - at), 0, 0);
    }
    return status;
}

static int emit_starts(const guint64 *starts, Emit emit, void *context)
{
    int status = SQLITE_OK;
    for (int i = 0; i < 128 * 128 / 64; i++) {
        for (guint64 bits = starts[i]; bits != 0 && status == SQLITE_OK; bits &= bits - 1) {
            int pair = i * 64 + __builtin_ctzll(bits);
            const char token[] = { *LS_MARK_START, (char)(pair >> 7), (char)(pair & 127) };
            status = emit(context, 0, token, sizeof token, 0, 0);
        }
    }
    return status;
}

static int split_texts(LsPostings *postings, const char *text, const char *end, Emit emit, void *context)
{
    guint64 starts[128 * 128 / 64] = { 0 };
    int status = SQLITE_OK;
    for (; text < end && status == SQLITE_OK; text += strlen(text) + 1) {
        LsWord word = LS_WORDS_OF(text);
        while (status == SQLITE_OK && ls_word_next(&word) && word.start - text < LS_SEARCHED_BYTES) {
            guint first = (guchar)word.text[0];
            guint second = (guchar)word.text[1];
            if (second != 0 && (first | second) < 128)
                starts[(first << 7 | second) / 64] |= 1ULL << (second % 64);
            ls_vocabulary_add(postings->vocabulary, word.text, word.length);
            postings->tokens++;
            status = emit(context, 0, word.text, (int)word.length, 0, 0);
        }
        if (status == SQLITE_OK && text + strlen(text) + 1 < end)
            status = emit(context, 0, BETWEEN_TEXTS, 1, 0, 0);
    }
    return status == SQLITE_OK ? emit_starts(starts, emit, context) : status;
}

static int split(Fts5Tokenizer *postings, void *context, int purpose, const char *text, int length, Emit emit)
{
    if (length == 0)
        return SQLITE_OK;
    return (*text == TEXTS ? split_texts : split_tokens)((LsPostings *)postings, text + 1, text + length,
                                                         emit, context);
}

static int lend_tokenizer(void *postings, const char **options, int count, Fts5Tokenizer **tokenizer)
{
    *tokenizer = postings;
    return SQLITE_OK;
}

static void keep_tokenizer(Fts5Tokenizer *tokenizer)
{
}

/* A page's row has no other field, and each further place takes a byte or two. So the count of a word that is
 * there very often, which hardly affects its rank, is read off the bytes that are left. */
static int visit_row(const Fts5ExtensionApi *api, Fts5Context *row, void *data)
{
    const LsPostings *postings = data;
    guint counts[LS_FIELDS + 1] = { 0 };
    Fts5PhraseIter places;
    int field;
    int offset;
    int status = api->xPhraseFirst(row, 0, &places, &field, &offset);
    for (; status == SQLITE_OK && field >= 0 && field <= LS_FIELDS;
         api->xPhraseNext(row, &places, &field, &offset)) {
        if (++counts[field] == EXACT_COUNTS && field == LS_FIELD_TEXT) {
            counts[field] += (guint)(places.b - places.a + 1) * 2 / 3;
            break;
        }
    }
    postings->visit((guint32)api->xRowid(row), counts, postings->data);
    return status;
}

/* Called for the first row, it goes through all of them, at a fraction of what SQLite's own loop takes. */
static void walk(const Fts5ExtensionApi *api, Fts5Context *first, sqlite3_context *result, int count,
                 sqlite3_value **values)
{
    int status = api->xQueryPhrase(first, 0, api->xUserData(first), visit_row);
    if (status != SQLITE_OK)
        sqlite3_result_error_code(result, status);
}

LsPostings *ls_postings_attach(LsStore *store)
{
    LsPostings *postings = g_new0(LsPostings, 1);
    postings->store = store;
    fts5_api *api = NULL;
    sqlite3_stmt *select = ls_store_prepare(store, "select fts5(?)");
    sqlite3_bind_pointer(select, 1, (void *)&api, "fts5_api_ptr", NULL);
    while (ls_store_step(store, select))
        continue;
    if (api) {
        fts5_tokenizer tokenizer = { lend_tokenizer, keep_tokenizer, split };
        ls_store_check(store, api->xCreateTokenizer(api, "lifestream", postings, &tokenizer, NULL));
        ls_store_check(store, api->xCreateFunction(api, "walk", postings, walk, NULL));
    }
    return postings;
}

guint ls_postings_add(LsPostings *postings, LsVocabulary *vocabulary, guint32 row,
                      const LsSearchable *searchable, bool page)
{
    GString *columns[LS_FIELDS + 1];
    for (int field = 0; field <= LS_FIELDS; field++)
        columns[field] = g_string_append_c(g_string_new(NULL), field < LS_FIELDS ? TEXTS : TOKENS);
    for (guint i = 0; i < searchable->texts->len; i++) {
        const LsFieldText *part = &g_array_index(searchable->texts, LsFieldText, i);
        if ((part->field == LS_FIELD_TEXT) == page)
            g_string_append_c(g_string_append(columns[part->field], part->text), '\0');
    }
    for (guint i = 0; !page && i < searchable->facets->len; i++)
        g_string_append_c(g_string_append(columns[LS_FIELDS], searchable->facets->pdata[i]), '\n');

    sqlite3_stmt *insert =
        ls_store_prepare(postings->store, "insert into postings (rowid, text, details, notes, tags, title, "
                                          "facets) values (?, ?, ?, ?, ?, ?, ?)");
    sqlite3_bind_int64(insert, 1, row);
    for (int field = 0; field <= LS_FIELDS; field++)
        sqlite3_bind_text(insert, field + 2, columns[field]->len > 1 ? columns[field]->str : NULL,
                          (int)columns[field]->len, SQLITE_STATIC);
    postings->vocabulary = vocabulary;
    postings->tokens = 0;
    ls_store_step(postings->store, insert);
    postings->vocabulary = NULL;
    for (int field = 0; field <= LS_FIELDS; field++)
        g_string_free(columns[field], TRUE);
    return postings->tokens;
}

static void append_phrase(GString *query, const char *const *tokens, guint count)
{
    g_string_append_c(g_string_append_c(query, '"'), TOKENS);
    for (guint i = 0; i < count; i++) {
        for (const char *at = tokens[i]; *at; at++)
            g_string_append_len(query, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
        g_string_append_c(query, '\n');
    }
    g_string_append(query, "\" ");
}

void ls_postings_walk(LsPostings *postings, const char *const *tokens, guint count, bool prefix,
                      LsPostingVisitor visit, void *data)
{
    g_autoptr(GString) query = g_string_new(NULL);
    append_phrase(query, tokens, count);
    g_string_append(query, prefix ? "*" : "");
    postings->visit = visit;
    postings->data = data;
    sqlite3_stmt *select =
        ls_store_prepare(postings->store, "select walk(postings) from postings(?) limit 1");
    sqlite3_bind_text(select, 1, query->str, (int)query->len, SQLITE_STATIC);
    while (ls_store_step(postings->store, select))
        continue;
}

void ls_postings_walk_near(LsPostings *postings, const char *left, const char *right, LsPostingVisitor visit,
                           void *data)
{
    g_autoptr(GString) query = g_string_new("NEAR(");
    append_phrase(query, &left, 1);
    append_phrase(query, &right, 1);
    g_string_append(query, ", " WORDS_BETWEEN ")");
    sqlite3_stmt *select = ls_store_prepare(postings->store, "select rowid from postings(?)");
    sqlite3_bind_text(select, 1, query->str, (int)query->len, SQLITE_STATIC);
    while (ls_store_step(postings->store, select))
        visit((guint32)sqlite3_column_int64(select, 0), NULL, data);
}
