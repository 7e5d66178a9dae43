#include "query/search/tsquery.h"

#include "subjects/words/stem.h"

typedef struct {
    LsTsqueryForm form;
    char *const *languages;
    GString *out;
    int leaves;
} Writer;

static void write_lexeme(Writer *writer, const char *mark, const char *text, bool prefix)
{
    g_string_append_printf(writer->out, "'%s", mark);
    for (const char *at = text; *at; at++) {
        if (*at == '\'' || *at == '\\')
            g_string_append_c(writer->out, '\\');
        g_string_append_c(writer->out, *at);
    }
    g_string_append(writer->out, prefix ? "':*" : "'");
}

static void write_stem(Writer *writer, const char *mark, const char *word, const char *language)
{
    LsStem stem = ls_stem(ls_stem_language(language), word);
    if (g_str_equal(stem.text, word))
        return;
    g_string_append_c(writer->out, '|');
    write_lexeme(writer, mark, stem.text, false);
}

static void write_words(Writer *writer, const LsTerm *leaf, const char *mark)
{
    for (guint i = 0; i < leaf->words->len; i++) {
        if (i > 0)
            g_string_append(writer->out, writer->form == LS_TSQUERY_EXACT ? "<->" : "&");
        write_lexeme(writer, mark, leaf->words->pdata[i], leaf->prefix && i + 1 == leaf->words->len);
    }
    if (!leaf->stems)
        return;
    write_stem(writer, mark, leaf->words->pdata[0], NULL);
    for (char *const *language = writer->languages; *language; language++)
        write_stem(writer, mark, leaf->words->pdata[0], *language);
}

/* The writers return false, and write nothing, where the term is to count as true. */
static bool write_leaf(Writer *writer, const LsTerm *leaf)
{
    const char *sign = leaf->negated ? "!" : "";
    if (writer->form == LS_TSQUERY_NUMBERS) {
        g_string_append_printf(writer->out, "%s%d", sign, ++writer->leaves);
        return true;
    }
    bool too_strict =
        writer->form == LS_TSQUERY_TRACE || (writer->form == LS_TSQUERY_LOOSE && leaf->words->len > 1);
    if (!ls_term_is_indexed(leaf) || (leaf->negated && too_strict))
        return false;

    g_string_append_printf(writer->out, "%s(", sign);
    if (leaf->kind == LS_TERM_WORDS && !leaf->titles_only) {
        write_words(writer, leaf, "");
        g_string_append_c(writer->out, '|');
    }
    if (leaf->kind == LS_TERM_WORDS)
        write_words(writer, leaf, LS_MARK_TITLE);
    for (guint i = 0; i < leaf->facets->len; i++) {
        g_string_append(writer->out, i > 0 || leaf->kind == LS_TERM_WORDS ? "|" : "");
        write_lexeme(writer, "", leaf->facets->pdata[i], leaf->kind == LS_TERM_SITE);
    }
    g_string_append_c(writer->out, ')');
    return true;
}

static bool write_term(Writer *writer, const LsTerm *term)
{
    if (!ls_term_is_group(term))
        return write_leaf(writer, term);

    bool traces = writer->form == LS_TSQUERY_TRACE;
    size_t start = writer->out->len;
    for (guint i = 0; i < term->children->len; i++) {
        size_t before = writer->out->len;
        g_string_append(writer->out, before == start                        ? "("
                                     : term->kind == LS_TERM_ALL && !traces ? "&"
                                                                            : "|");
        if (write_term(writer, term->children->pdata[i]))
            continue;
        bool always = term->kind == LS_TERM_ANY && !traces;
        g_string_truncate(writer->out, always ? start : before);
        if (always)
            return false;
    }
    if (writer->out->len > start)
        g_string_append_c(writer->out, ')');
    return writer->out->len > start;
}

char *ls_tsquery(const LsTerm *term, LsTsqueryForm form, char *const *languages)
{
    Writer writer = { form, languages, g_string_new(NULL) };
    bool written = write_term(&writer, term);
    return g_string_free(writer.out, !written);
}
