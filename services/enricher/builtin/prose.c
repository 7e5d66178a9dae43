#include "services/enricher/builtin/prose.h"

#include "common/text.h"
#include "services/enricher/builtin/scan.h"
#include "services/enricher/builtin/usage.h"

#include <string.h>

#define TEXT_BYTES 16384
#define FIELD_BYTES 1024
#define KEYWORD_BYTES 160 /* a longer list is written for search engines */
#define WORD_BYTES 96
#define LEAD_TOKENS 150

typedef struct {
    LsProse *prose;
    const char *language; /* whose word lists apply */
    GHashTable *words;
    GHashTable *terms;
    GArray *spans;
} Reader;

static LsTerm *intern_term(Reader *reader, const char *stem)
{
    LsTerm *term = g_hash_table_lookup(reader->terms, stem);
    if (term)
        return term;
    term = g_new(LsTerm, 1);
    *term = (LsTerm){ .stem = stem, .index = reader->prose->terms->len };
    g_ptr_array_add(reader->prose->terms, term);
    g_hash_table_insert(reader->terms, (char *)stem, term);
    return term;
}

static LsWord *intern_word(Reader *reader, const char *text, bool is_unspaced)
{
    LsWord *word = g_hash_table_lookup(reader->words, text);
    if (word)
        return word;
    GStringChunk *strings = reader->prose->strings;
    word = g_new(LsWord, 1);
    *word = (LsWord){ .text = g_string_chunk_insert(strings, text),
                      .info = ls_lexicon_find(reader->language, text),
                      .is_unspaced = is_unspaced };
    bool is_stop = word->info.class == LS_WORD_STOP;
    word->term = intern_term(reader, is_stop ? "" : ls_language_stem(reader->language, text, strings));
    g_ptr_array_add(reader->prose->words, word);
    g_hash_table_insert(reader->words, (char *)word->text, word);
    return word;
}

/* Returns whether a possessive "'s" was left off. */
static bool spell_in_lower_case(const LsWordSpan *span, char text[WORD_BYTES])
{
    char *out = text;
    for (const char *p = span->start; p < span->end && out < text + WORD_BYTES - 5; p = g_utf8_next_char(p)) {
        if ((guchar)*p < 0x80)
            *out++ = (char)(g_ascii_isupper(*p) ? *p - 'A' + 'a' : *p);
        else if (g_str_has_prefix(p, "\u2019"))
            *out++ = '\'';
        else if (!g_str_has_prefix(p, "\u00ad"))
            out += g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(p)), out);
    }
    bool is_possessive = out - text > 2 && out[-2] == '\'' && out[-1] == 's';
    out[is_possessive ? -2 : 0] = '\0';
    return is_possessive;
}

static bool is_among(gunichar c, const char *characters)
{
    return c && g_utf8_strchr(characters, -1, c);
}

/* Where the sentence ends, if it does so in the gap that follows @word; otherwise NULL. @next is the word
 * after the gap, or NULL at the end of the block. */
static const char *find_sentence_end(const Reader *reader, const LsWord *word, const char *gap,
                                     const char *gap_end, const LsWordSpan *next)
{
    const char *stop = gap;
    while (stop < gap_end && !is_among(g_utf8_get_char(stop), ".!?。！？।؟"))
        stop = g_utf8_next_char(stop);
    if (stop == gap_end)
        return NULL;
    const char *end = stop;
    while (end < gap_end && is_among(g_utf8_get_char(end), ".!?。！？।؟\"'”’“»«)」』"))
        end = g_utf8_next_char(end);
    if (!next || (guchar)*stop >= 0x80)
        return end;

    if (!g_unichar_isspace(g_utf8_get_char(end)) || g_unichar_islower(g_utf8_get_char(next->start)))
        return NULL;
    if (stop != gap || *stop != '.')
        return end;
    glong length = g_utf8_strlen(word->text, -1);
    bool is_number = g_ascii_isdigit(*word->text);
    bool is_ordinal = is_number && length <= 2 && !g_str_equal(reader->language, "en");
    bool is_initial = !is_number && (length == 1 || (length <= 5 && word->text[1] == '.'));
    return word->info.abbreviation || is_ordinal || is_initial ? NULL : end;
}

static void add_sentence(LsProse *prose, LsSentence *sentence)
{
    sentence->tokens = prose->tokens->len - sentence->first_token;
    while (g_ascii_isspace(*sentence->start))
        sentence->start++;
    g_array_append_val(prose->sentences, *sentence);

    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    for (guint i = 0; i < sentence->tokens; i++) {
        tokens[i].word->term->in_title |= sentence->zone == LS_ZONE_TITLE;
        tokens[i].word->term->in_text += sentence->zone == LS_ZONE_TEXT;
    }
    if (sentence->zone == LS_ZONE_TEXT)
        prose->text_tokens += sentence->tokens;
}

static void read_block(Reader *reader, const char *start, const char *end, LsZone zone)
{
    LsProse *prose = reader->prose;
    g_array_set_size(reader->spans, 0);
    ls_scan_words(start, end, strstr("fr it ca", reader->language), reader->spans);

    LsSentence sentence = { start, end, prose->tokens->len, .zone = zone, .opens_block = true };
    bool continues = false;
    for (guint i = 0; i < reader->spans->len; i++) {
        const LsWordSpan *span = &g_array_index(reader->spans, LsWordSpan, i);
        const LsWordSpan *next = i + 1 < reader->spans->len ? span + 1 : NULL;
        char text[WORD_BYTES];
        bool is_possessive = spell_in_lower_case(span, text);
        LsProseToken token = { intern_word(reader, text, span->is_unspaced), continues,
                               span->is_ascii ? g_ascii_isupper(*span->start)
                                              : g_unichar_isupper(g_utf8_get_char(span->start)) };
        token.word->count++;
        g_array_append_val(prose->tokens, token);

        bool is_bare_gap = next && next->start - span->end == (*span->end == ' ');
        continues = is_bare_gap && !is_possessive;
        if (is_bare_gap)
            continue;
        const char *stop = find_sentence_end(reader, token.word, span->end, next ? next->start : end, next);
        if (!stop && next)
            continue;
        sentence.end = stop ? stop : end;
        sentence.is_whole = stop != NULL;
        add_sentence(prose, &sentence);
        sentence = (LsSentence){ sentence.end, end, prose->tokens->len, .zone = zone };
    }
}

static void read_zone(Reader *reader, const char *text, LsZone zone)
{
    size_t length = ls_text_fit(text, zone == LS_ZONE_TEXT       ? TEXT_BYTES
                                      : zone == LS_ZONE_KEYWORDS ? KEYWORD_BYTES
                                                                 : FIELD_BYTES);
    char *rest = g_string_chunk_insert_len(reader->prose->strings, text, (gssize)length);
    /* A line that repeats, such as "Add to basket", is read once. */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *line; (line = strsep(&rest, "\n"));)
        if (*line && g_hash_table_add(seen, line))
            read_block(reader, line, line + strlen(line), zone);
}

/* The path's words are all there is to go by when a page has neither text nor title. */
static void read_address(Reader *reader, const char *url, bool has_text)
{
    g_autofree char *host = NULL;
    g_autofree char *path = NULL;
    if (!g_uri_split(url, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, &host, NULL, &path, NULL, NULL, NULL))
        return;
    char *extension = strrchr(path, '.');
    if (extension && !strchr(extension, '/'))
        *extension = '\0';
    g_autofree char *words = g_utf8_make_valid(g_strdelimit(path, "-_+.", ' '), -1);
    read_zone(reader, words, has_text ? LS_ZONE_SITE : LS_ZONE_ADDRESS);
    g_autofree char *labels = g_utf8_make_valid(host ? g_strdelimit(host, "-.", ' ') : "", -1);
    read_zone(reader, labels, LS_ZONE_SITE);
}

LsProse *ls_prose_new(const LsPageFacts *page)
{
    LsProse *prose = g_new(LsProse, 1);
    *prose = (LsProse){
        .language = ls_language_detect(page),
        .sentences = g_array_new(false, false, sizeof(LsSentence)),
        .tokens = g_array_new(false, false, sizeof(LsProseToken)),
        .words = g_ptr_array_new_with_free_func(g_free),
        .terms = g_ptr_array_new_with_free_func(g_free),
        .strings = g_string_chunk_new(8192),
    };
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) terms = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(LsWordSpan));
    Reader reader = { prose, ls_prose_word_lists(prose), words, terms, spans };

    read_zone(&reader, page->title, LS_ZONE_TITLE);
    read_zone(&reader, page->description, LS_ZONE_DESCRIPTION);
    read_zone(&reader, page->text, LS_ZONE_TEXT);
    read_zone(&reader, ls_text_or(page->keywords, ""), LS_ZONE_KEYWORDS);
    read_zone(&reader, ls_text_or(page->section, ""), LS_ZONE_KEYWORDS);
    read_zone(&reader, page->site_name, LS_ZONE_SITE);
    read_address(&reader, page->url, *page->text);
    ls_usage_classify_words(prose);
    return prose;
}

void ls_prose_free(LsProse *prose)
{
    g_array_unref(prose->sentences);
    g_array_unref(prose->tokens);
    g_ptr_array_unref(prose->words);
    g_ptr_array_unref(prose->terms);
    g_string_chunk_free(prose->strings);
    g_free(prose);
}

const char *ls_prose_word_lists(const LsProse *prose)
{
    return ls_text_or(prose->language.code, "en");
}

float ls_sentence_weight(const LsSentence *sentence)
{
    switch (sentence->zone) {
    case LS_ZONE_TITLE:
        return 4;
    case LS_ZONE_DESCRIPTION:
    case LS_ZONE_KEYWORDS:
    case LS_ZONE_SITE:
    case LS_ZONE_ADDRESS:
        return 1.5F;
    default:
        /* Labels repeat with the layout, not with the subject. */
        return !sentence->is_whole ? 0.6F : sentence->first_token < LEAD_TOKENS ? 1.5F : 1;
    }
}
