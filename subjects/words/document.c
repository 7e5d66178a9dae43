#include "subjects/words/document.h"

#include "subjects/words/stem.h"

#include <string.h>

/* PostgreSQL's limits. The first is 1 MiB, less room for the word that crosses it. */
#define VECTOR_BYTES 1000000
#define MAX_POSITION 16383
#define POSITIONS_PER_LEXEME 256
#define WEIGHT_SHIFT 14

typedef struct Lexeme {
    struct Lexeme *stem; /* itself if there is no other; NULL if not known yet */
    guint16 *positions;  /* in order, each with its weight */
    guint16 few[4];      /* where they are until there are more */
    guint count;
    guint64 start; /* its first bytes as a number, which settles most comparisons */
    char text[];
} Lexeme;

typedef struct {
    const char *const *language;
    GHashTable *by_text;
    GPtrArray *lexemes;
    size_t bytes;
    guint position;
} Document;

static void free_lexeme(void *data)
{
    g_autofree Lexeme *lexeme = data;
    if (lexeme->positions != lexeme->few)
        g_free(lexeme->positions);
}

static Lexeme *intern(Document *document, const char *mark, const char *text)
{
    char marked[sizeof(LsStem) + 2];
    if (*mark) {
        g_strlcpy(stpcpy(marked, mark), text, sizeof(LsStem));
        text = marked;
    }
    Lexeme *lexeme = g_hash_table_lookup(document->by_text, text);
    if (lexeme)
        return lexeme;
    size_t size = strlen(text) + 1;
    lexeme = g_malloc(sizeof *lexeme + size);
    *lexeme = (Lexeme){ .positions = lexeme->few };
    memcpy(lexeme->text, text, size);
    memcpy(&lexeme->start, text, MIN(size, sizeof lexeme->start));
    lexeme->start = GUINT64_FROM_BE(lexeme->start);
    g_hash_table_insert(document->by_text, lexeme->text, lexeme);
    g_ptr_array_add(document->lexemes, lexeme);
    document->bytes += size + sizeof(guint16);
    return lexeme;
}

/* Positions start again after the last that PostgreSQL has, so that phrases are found deep in a text too. */
static void place(Document *document, Lexeme *lexeme, LsField field)
{
    guint position = document->position % MAX_POSITION + 1;
    guint at = lexeme->count;
    if (at == POSITIONS_PER_LEXEME)
        return;
    while (at > 0 && (lexeme->positions[at - 1] & MAX_POSITION) > position)
        at--;
    if (at > 0 && (lexeme->positions[at - 1] & MAX_POSITION) == position)
        return;
    if (lexeme->count == G_N_ELEMENTS(lexeme->few))
        lexeme->positions = memcpy(g_new(guint16, POSITIONS_PER_LEXEME), lexeme->few, sizeof lexeme->few);
    for (guint i = lexeme->count++; i > at; i--)
        lexeme->positions[i] = lexeme->positions[i - 1];
    lexeme->positions[at] = (guint16)(field << WEIGHT_SHIFT | position);
    document->bytes += sizeof(guint16);
}

static void add_text(Document *document, const LsFieldText *part)
{
    const char *mark = part->field == LS_FIELD_TITLE ? LS_MARK_TITLE : "";
    LsWord word = LS_WORDS_OF(part->text);
    while (document->bytes < VECTOR_BYTES && ls_word_next(&word) &&
           word.start - part->text < LS_SEARCHED_BYTES) {
        Lexeme *lexeme = intern(document, mark, word.text);
        if (!lexeme->stem)
            lexeme->stem = word.kind == LS_WORD_SPACED
                               ? intern(document, mark, ls_stem(document->language, word.text).text)
                               : lexeme;
        place(document, lexeme, part->field);
        if (lexeme->stem != lexeme)
            place(document, lexeme->stem, part->field);
        document->position++;
    }
    document->position++; /* no phrase runs from one text into the next */
}

static int compare_lexemes(const void *left, const void *right)
{
    const Lexeme *a = *(const Lexeme *const *)left;
    const Lexeme *b = *(const Lexeme *const *)right;
    return a->start == b->start ? strcmp(a->text, b->text) : a->start < b->start ? -1 : 1;
}

static void append_uint16(GString *out, guint value)
{
    g_string_append_c(out, (char)(value >> 8));
    g_string_append_c(out, (char)value);
}

GString *ls_document_vector(const LsSearchable *searchable)
{
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lexemes = g_ptr_array_new_full(32, free_lexeme);
    Document document = { searchable->language, by_text, lexemes };
    for (guint i = 0; i < searchable->facets->len && document.bytes < VECTOR_BYTES; i++)
        if (strlen(searchable->facets->pdata[i]) <= LS_LEXEME_MAX_BYTES)
            intern(&document, "", searchable->facets->pdata[i]);
    for (guint i = 0; i < searchable->texts->len; i++)
        add_text(&document, &g_array_index(searchable->texts, LsFieldText, i));
    g_ptr_array_sort(lexemes, compare_lexemes);

    GString *out = g_string_sized_new(document.bytes + sizeof(guint32));
    append_uint16(out, lexemes->len >> 16);
    append_uint16(out, lexemes->len);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexemes->pdata[i];
        g_string_append_len(out, lexeme->text, (gssize)strlen(lexeme->text) + 1);
        append_uint16(out, lexeme->count);
        for (guint j = 0; j < lexeme->count; j++)
            append_uint16(out, lexeme->positions[j]);
    }
    return out;
}
