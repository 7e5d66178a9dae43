/* The search syntax:
 *
 *     any  = all { "or" all }
 *     all  = { term }
 *     term = [ "-" ] ( "(" any ")" | [ filter ] ( word | '"' words '"' ) )
 */
#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "common/when.h"
#include "query/search/term.h"
#include "subjects/tags/slug.h"
#include "subjects/words/scan.h"

#include <string.h>

#define MAX_BYTES 2000
#define MAX_TERMS 32
#define MAX_DEPTH 16
#define MAX_FILLED_TERMS 128 /* with those of the saved searches that it names */
#define SHORTEST_PREFIX 2
#define AND_BELOW "/*"
#define IN_TITLE "title:"

typedef struct {
    LsSavedLookup look_up; /* or NULL */
    void *data;
    int terms;
} Saved;

typedef struct Parser Parser;
struct Parser {
    const char *text;
    const Parser *outer; /* whose text named this one, or NULL */
    Saved *saved;
    const char *at;
    int terms;
    GError *error;
};

static bool is_space(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at));
}

/* Phones turn the quotes that people type into curly ones. */
static bool is_quote(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    return c == '"' || (c >= 0x201C && c <= 0x201E);
}

/* Brackets that open inside a word, as in many a URL, belong to it. */
static const char *end_of_word(const char *at)
{
    for (int open = 0; *at && !is_space(at) && !is_quote(at) && (*at != ')' || open > 0);
         at = g_utf8_next_char(at))
        open += (*at == '(') - (*at == ')');
    return at;
}

static char *read_value(Parser *parser, bool *quoted)
{
    *quoted = is_quote(parser->at);
    const char *start = *quoted ? g_utf8_next_char(parser->at) : parser->at;
    const char *end = *quoted ? start : end_of_word(start);
    while (*quoted && *end && !is_quote(end))
        end = g_utf8_next_char(end);
    parser->at = *quoted && *end ? g_utf8_next_char(end) : end;
    return g_strndup(start, (size_t)(end - start));
}

static LsTerm *make_words(const char *value, bool quoted, bool last)
{
    g_autofree char *url = strstr(value, "://") ? ls_url_normalize(value, NULL) : NULL;
    g_autofree char *address = url ? ls_searchable_address(url) : NULL;
    const char *text = address ? address : g_str_has_prefix(value, "www.") ? value + strlen("www.") : value;

    g_autoptr(LsTerm) term = ls_term_new(LS_TERM_WORDS);
    LsWord word = LS_WORDS_OF(text);
    LsWord final = { 0 };
    while (ls_word_next(&word)) {
        /* In a longer text, the character that ends the query begins a pair. */
        if (word.kind != LS_WORD_LONE || final.kind != LS_WORD_PAIR || ls_word_next(&(LsWord){ word.next }))
            g_ptr_array_add(term->words, g_strdup(word.text));
        term->prefix = word.kind == LS_WORD_LONE && final.kind != LS_WORD_PAIR;
        final = word;
    }
    if (term->words->len == 0)
        return NULL;
    term->typed = g_strdup(value);
    term->is_plain = !quoted;
    if (!quoted && final.kind == LS_WORD_SPACED) {
        term->stems = term->words->len == 1;
        term->prefix = last && !url && g_utf8_strlen(final.text, -1) >= SHORTEST_PREFIX;
    }
    return g_steal_pointer(&term);
}

static LsTerm *make_facet(LsTermKind kind, const char *mark, const char *value)
{
    g_autofree char *slug = ls_tag_slug(value);
    return ls_term_facet(kind, g_strconcat(mark, slug, NULL));
}

LsTerm *ls_term_tag(const char *name)
{
    if (!g_str_has_suffix(name, AND_BELOW))
        return make_facet(LS_TERM_TAG, LS_MARK_TAG, name);
    g_autofree char *top = g_strndup(name, strlen(name) - strlen(AND_BELOW));
    LsTerm *term = make_facet(LS_TERM_TAG, LS_MARK_TAG, top);
    term->facet_start = g_strconcat(term->facets->pdata[0], "/", NULL);
    return term;
}

static LsTerm *make_tag(const char *value, GError **error)
{
    return ls_term_tag(value);
}

static LsTerm *make_language(const char *value, GError **error)
{
    size_t length = strlen(value);
    if ((length == 2 || length == 3) && g_ascii_isalpha(value[0]) && g_ascii_isalpha(value[1]))
        return make_facet(LS_TERM_FACET, LS_MARK_LANGUAGE, value);
    ls_fail(error, LS_ERROR_INVALID, "q: lang: takes the code of a language, such as en or de");
    return NULL;
}

static LsTerm *make_type(const char *value, GError **error)
{
    for (LsEntryKind kind = 0; kind < LS_ENTRY_KINDS; kind++)
        if (g_ascii_strcasecmp(value, ls_entry_kind_name(kind)) == 0)
            return ls_term_state(value);
    return make_facet(LS_TERM_FACET, LS_MARK_TYPE, value);
}

static LsTerm *make_site(const char *value, GError **error)
{
    g_autofree char *url =
        g_strconcat(strstr(value, "://") ? "" : "https://", value + strspn(value, "*."), NULL);
    g_autofree char *url_norm = ls_url_normalize(url, NULL);
    if (url_norm) {
        LsTerm *term = ls_term_new(LS_TERM_SITE);
        term->facet_start = ls_searchable_site(url_norm);
        return term;
    }
    ls_fail(error, LS_ERROR_INVALID, "q: site: takes a host name, such as example.com");
    return NULL;
}

static LsTerm *make_state(const char *value, GError **error)
{
    LsTerm *term = ls_term_state(value);
    if (term)
        return term;
    g_autofree char *names = ls_link_state_names();
    ls_fail(error, LS_ERROR_INVALID, "q: is: takes %s", names);
    return NULL;
}

static LsTerm *make_after(const char *value, GError **error)
{
    const char *rest = !g_ascii_isdigit(*value)             ? ""
                       : strlen(value) == strlen("2026")    ? "-01-01"
                       : strlen(value) == strlen("2026-03") ? "-01"
                                                            : "";
    g_autofree char *text = g_strconcat(value, rest, NULL);
    g_autoptr(LsTerm) term = ls_term_new(LS_TERM_SAVED);
    if (ls_time_parse(text, &term->since, NULL))
        return g_steal_pointer(&term);
    term->typed = g_strdup(value);
    if (ls_when_parse(value, &term->since, NULL))
        return g_steal_pointer(&term);
    ls_fail(
        error, LS_ERROR_INVALID,
        "q: before: and after: take a date, such as 2026, 2026-03, 2026-03-01, yesterday or \"3 weeks ago\"");
    return NULL;
}

static LsTerm *make_before(const char *value, GError **error)
{
    return ls_term_negate(make_after(value, error));
}

static const struct {
    const char *name;
    LsTerm *(*make)(const char *value, GError **error);
} filters[] = {
    { "#", make_tag },        { "tag:", make_tag },       { "site:", make_site },     { "is:", make_state },
    { "after:", make_after }, { "before:", make_before }, { "lang:", make_language }, { "type:", make_type },
};

/* "type: a guide" is prose. */
static bool begins_filter(const char *at, const char *name)
{
    return g_ascii_strncasecmp(at, name, strlen(name)) == 0 && (*name == '#' || !is_space(at + strlen(name)));
}

static LsTerm *parse_text(const char *text, const Parser *outer, Saved *saved, GError **error);

static bool is_being_read(const Parser *parser, const char *text)
{
    return parser && (parser->text == text || is_being_read(parser->outer, text));
}

/* An unknown name is an error. Were it to find nothing, its negation would hand an edit the whole library. */
static LsTerm *parse_saved(Parser *parser)
{
    bool quoted;
    parser->at += strlen(LS_SAVED_FILTER);
    g_autofree char *name = read_value(parser, &quoted);
    Saved *saved = parser->saved;
    const char *text = saved->look_up ? saved->look_up(name, saved->data, &parser->error) : NULL;
    if (!text || is_being_read(parser, text)) {
        if (!parser->error)
            ls_fail(&parser->error, LS_ERROR_INVALID,
                    text ? "q: saved:%s would be a part of itself" : "q: no saved search is called %s", name);
        return NULL;
    }
    /* An empty group cannot be negated, so everything is spelled out. */
    LsTerm *term =
        parse_text(ls_is_blank(text) ? "is:read or is:unread" : text, parser, saved, &parser->error);
    g_autoptr(GPtrArray) leaves = term ? ls_term_leaves(term) : g_ptr_array_new();
    for (guint i = 0; i < leaves->len; i++)
        ((LsTerm *)leaves->pdata[i])->is_plain = false;
    return term;
}

static LsTerm *parse_leaf(Parser *parser, bool negated)
{
    if (begins_filter(parser->at, LS_SAVED_FILTER))
        return parse_saved(parser);
    bool quoted;
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (!begins_filter(parser->at, filters[i].name))
            continue;
        parser->at += strlen(filters[i].name);
        g_autofree char *value = read_value(parser, &quoted);
        return filters[i].make(value, &parser->error);
    }
    bool in_title = begins_filter(parser->at, IN_TITLE);
    parser->at += in_title ? strlen(IN_TITLE) : 0;
    g_autofree char *value = read_value(parser, &quoted);
    LsTerm *term = make_words(value, quoted, !*parser->at && !negated);
    if (term && in_title) {
        term->titles_only = true;
        term->is_plain = false;
    }
    return term;
}

static LsTerm *parse_any(Parser *parser, int depth);

static LsTerm *parse_term(Parser *parser, int depth)
{
    bool negated = *parser->at == '-' && parser->at[1] != '-';
    parser->at += negated;
    if (depth > MAX_DEPTH || (*parser->at != '(' && ++parser->terms > MAX_TERMS)) {
        ls_fail(&parser->error, LS_ERROR_INVALID, "q: more than %d terms, or %d levels of brackets",
                MAX_TERMS, MAX_DEPTH);
        return NULL;
    }
    if (*parser->at != '(' && ++parser->saved->terms > MAX_FILLED_TERMS) {
        ls_fail(&parser->error, LS_ERROR_INVALID, "q: more than %d terms, with those of its saved searches",
                MAX_FILLED_TERMS);
        return NULL;
    }
    LsTerm *term;
    if (*parser->at == '(') {
        parser->at++;
        term = parse_any(parser, depth + 1);
        parser->at += *parser->at == ')';
    } else {
        term = parse_leaf(parser, negated);
    }
    return negated ? ls_term_negate(term) : term;
}

/* At the very end, "or" is more likely the start of a word. */
static bool skip_or(Parser *parser)
{
    bool found = g_ascii_strncasecmp(parser->at, "or", 2) == 0 &&
                 (is_space(parser->at + 2) || is_quote(parser->at + 2) || parser->at[2] == '(');
    parser->at += found ? 2 : 0;
    return found;
}

static LsTerm *parse_any(Parser *parser, int depth)
{
    LsTerm *any = ls_term_new(LS_TERM_ANY);
    LsTerm *all = ls_term_new(LS_TERM_ALL);
    while (*parser->at && !parser->error && (*parser->at != ')' || depth == 0)) {
        if (is_space(parser->at) || *parser->at == ')') {
            parser->at = g_utf8_next_char(parser->at);
        } else if (all->children->len > 0 && skip_or(parser)) {
            ls_term_add(any, all);
            all = ls_term_new(LS_TERM_ALL);
        } else {
            ls_term_add(all, parse_term(parser, depth));
        }
    }
    ls_term_add(any, all);
    return any;
}

static LsTerm *parse_text(const char *text, const Parser *outer, Saved *saved, GError **error)
{
    if (strlen(text) > MAX_BYTES || !g_utf8_validate(text, -1, NULL)) {
        ls_fail(error, LS_ERROR_INVALID, "q: must be UTF-8 of up to %d bytes", MAX_BYTES);
        return NULL;
    }
    Parser parser = { text, outer, saved, .at = text };
    g_autoptr(LsTerm) root = ls_term_new(LS_TERM_ALL);
    ls_term_add(root, parse_any(&parser, 0));
    if (parser.error) {
        g_propagate_error(error, parser.error);
        return NULL;
    }
    /* Mere punctuation finds nothing. Were it to find everything, so would an edit over it. */
    if (root->children->len == 0 && !ls_is_blank(text))
        ls_term_add(root, make_facet(LS_TERM_FACET, LS_MARK_STATE, ""));
    return g_steal_pointer(&root);
}

LsTerm *ls_term_parse_with(const char *text, LsSavedLookup look_up, void *data, GError **error)
{
    return parse_text(text, NULL, &(Saved){ look_up, data }, error);
}

LsTerm *ls_term_parse(const char *text, GError **error)
{
    return ls_term_parse_with(text, NULL, NULL, error);
}
