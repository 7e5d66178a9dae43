#include "meaning/wordpiece.h"

#include <string.h>

#define LONGEST_WORD 100 /* in characters; a longer one is unknown */
#define CONTINUES "##"

struct LsWordpiece {
    char *vocabulary;
    GHashTable *ids;
    size_t longest_piece;
    guint16 unknown, first, last;
};

typedef struct {
    const LsWordpiece *wordpiece;
    LsPieces *pieces;
    GString *word;
    GString *candidate;
} Splitter;

static bool find(const LsWordpiece *wordpiece, const char *piece, guint16 *id)
{
    void *value = NULL;
    bool found = g_hash_table_lookup_extended(wordpiece->ids, piece, NULL, &value);
    *id = (guint16)GPOINTER_TO_UINT(value);
    return found;
}

LsWordpiece *ls_wordpiece_new(char *vocabulary)
{
    LsWordpiece *wordpiece = g_new(LsWordpiece, 1);
    *wordpiece = (LsWordpiece){ vocabulary, g_hash_table_new(g_str_hash, g_str_equal) };
    for (guint id = 0; vocabulary && *vocabulary; id++) {
        char *piece = strsep(&vocabulary, "\n");
        g_hash_table_insert(wordpiece->ids, piece, GUINT_TO_POINTER(id));
        wordpiece->longest_piece = MAX(wordpiece->longest_piece, strlen(piece));
    }
    find(wordpiece, "[UNK]", &wordpiece->unknown);
    find(wordpiece, "[CLS]", &wordpiece->first);
    find(wordpiece, "[SEP]", &wordpiece->last);
    return wordpiece;
}

void ls_wordpiece_free(LsWordpiece *wordpiece)
{
    if (!wordpiece)
        return;
    g_hash_table_unref(wordpiece->ids);
    g_free(wordpiece->vocabulary);
    g_free(wordpiece);
}

static bool is_full(const LsPieces *pieces)
{
    return pieces->count == LS_WORDPIECE_LIMIT - 1;
}

static void add(LsPieces *pieces, guint16 id)
{
    if (!is_full(pieces))
        pieces->ids[pieces->count++] = id;
}

/* Adds the longest piece that the word has at byte @from, and returns its length, or 0 if there is none. */
static size_t add_longest(Splitter *splitter, size_t from)
{
    GString *candidate = g_string_assign(splitter->candidate, from ? CONTINUES : "");
    size_t prefix = candidate->len;
    size_t length = MIN(splitter->word->len - from, splitter->wordpiece->longest_piece);
    g_string_append_len(candidate, splitter->word->str + from, (gssize)length);
    for (guint16 id = 0; length > 0; length--) {
        if (find(splitter->wordpiece, g_string_truncate(candidate, prefix + length)->str, &id)) {
            add(splitter->pieces, id);
            break;
        }
    }
    return length;
}

static void end_word(Splitter *splitter)
{
    size_t count_before = splitter->pieces->count;
    bool known = g_utf8_strlen(splitter->word->str, -1) <= LONGEST_WORD;
    for (size_t from = 0; known && from < splitter->word->len;) {
        size_t length = add_longest(splitter, from);
        known = length > 0;
        from += length;
    }
    if (!known) {
        splitter->pieces->count = count_before;
        add(splitter->pieces, splitter->wordpiece->unknown);
    }
    g_string_truncate(splitter->word, 0);
}

/* Punctuation and Chinese characters, by BERT's own list. */
static bool stands_alone(gunichar c)
{
    static const gunichar ideographs[][2] = { { 0x3400, 0x4DBF },   { 0x4E00, 0x9FFF },
                                              { 0xF900, 0xFAFF },   { 0x20000, 0x2A6DF },
                                              { 0x2A700, 0x2B81F }, { 0x2B920, 0x2CEAF },
                                              { 0x2F800, 0x2FA1F } };
    if (c < 0x80)
        return g_ascii_ispunct(c);
    for (size_t i = 0; i < G_N_ELEMENTS(ideographs); i++)
        if (c >= ideographs[i][0] && c <= ideographs[i][1])
            return true;
    GUnicodeType type = g_unichar_type(c);
    return type >= G_UNICODE_CONNECT_PUNCTUATION && type <= G_UNICODE_OPEN_PUNCTUATION;
}

static bool is_dropped(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return c == 0xFFFD || type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_PRIVATE_USE || type == G_UNICODE_NON_SPACING_MARK;
}

static void take_character(Splitter *splitter, gunichar c)
{
    if (g_unichar_isspace(c) && c != '\f') {
        end_word(splitter);
    } else if (stands_alone(c)) {
        end_word(splitter);
        g_string_append_unichar(splitter->word, c);
        end_word(splitter);
    } else if (!is_dropped(c)) {
        g_string_append_unichar(splitter->word, g_unichar_tolower(c));
    }
}

void ls_wordpiece_split(const LsWordpiece *wordpiece, const char *text, LsPieces *pieces)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GString) candidate = g_string_new(NULL);
    Splitter splitter = { wordpiece, pieces, word, candidate };
    *pieces = (LsPieces){ 1, { wordpiece->first } };
    for (const char *at = valid; *at && !is_full(pieces); at = g_utf8_next_char(at)) {
        gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        size_t count = g_unichar_fully_decompose(g_utf8_get_char(at), false, parts, G_N_ELEMENTS(parts));
        for (size_t i = 0; i < count; i++)
            take_character(&splitter, parts[i]);
    }
    end_word(&splitter);
    pieces->ids[pieces->count++] = wordpiece->last;
}

bool ls_wordpiece_knows(const LsWordpiece *wordpiece, const char *word)
{
    LsPieces pieces;
    ls_wordpiece_split(wordpiece, word, &pieces);
    return pieces.count == 3 && pieces.ids[1] != wordpiece->unknown;
}
