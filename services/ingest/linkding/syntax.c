/* Recursive descent over `or`, `and` and `not`, which bind ever tighter. Each step returns its part in our
 * syntax, "" for a part that filters nothing, or NULL for a mistake. */
#include "services/ingest/linkding/syntax.h"

#include "common/error.h"

#include <string.h>

#define MAX_DEPTH 16
#define SPACE " \t\r\n"

typedef struct {
    const char *at; /* never at a space */
    int depth;
} Parser;

static void advance(Parser *parser, size_t length)
{
    parser->at += length;
    parser->at += strspn(parser->at, SPACE);
}

static size_t word_length(const Parser *parser)
{
    return strcspn(parser->at, SPACE "()");
}

static bool sees(const Parser *parser, const char *keyword)
{
    return word_length(parser) == strlen(keyword) &&
           g_ascii_strncasecmp(parser->at, keyword, strlen(keyword)) == 0;
}

static bool takes(Parser *parser, const char *keyword)
{
    bool seen = sees(parser, keyword);
    if (seen)
        advance(parser, strlen(keyword));
    return seen;
}

/* Our phrases have no escapes, and a quotation mark is no part of any word. */
static char *quote(char *text)
{
    return g_strdup_printf("\"%s\"", g_strdelimit(text, "\"", ' '));
}

static char *parse_phrase(Parser *parser)
{
    char mark = *parser->at++;
    g_autoptr(GString) phrase = g_string_new(NULL);
    for (; *parser->at && *parser->at != mark; parser->at++) {
        parser->at += parser->at[0] == '\\' && parser->at[1];
        g_string_append_c(phrase, *parser->at);
    }
    advance(parser, *parser->at == mark);
    return phrase->len > 0 ? quote(phrase->str) : g_strdup("");
}

static char *parse_word(Parser *parser)
{
    g_autofree char *word = g_strndup(parser->at, word_length(parser));
    advance(parser, strlen(word));
    if (g_str_equal(word, "!unread") || g_str_equal(word, "!untagged"))
        return g_strconcat("is:", word + 1, NULL);
    if (word[0] == '!')
        return g_strdup("");
    return word[0] == '-' || strchr(word, '"') ? quote(word) : g_steal_pointer(&word);
}

static char *parse_any(Parser *parser);
static char *parse_term(Parser *parser);

static char *parse_group(Parser *parser)
{
    advance(parser, 1);
    g_autofree char *inner = parse_any(parser);
    if (!inner || *parser->at != ')')
        return NULL;
    advance(parser, 1);
    return *inner ? g_strdup_printf("(%s)", inner) : g_strdup("");
}

static char *parse_negation(Parser *parser)
{
    g_autofree char *term = parse_term(parser);
    return term && *term ? g_strdup_printf(term[0] == '-' ? "-(%s)" : "-%s", term) : g_strdup(term);
}

static char *parse_term(Parser *parser)
{
    if (!*parser->at || *parser->at == ')' || sees(parser, "and") || sees(parser, "or") ||
        parser->depth == MAX_DEPTH)
        return NULL;
    if (*parser->at == '"' || *parser->at == '\'')
        return parse_phrase(parser);
    if (*parser->at != '(' && !sees(parser, "not"))
        return parse_word(parser);
    parser->depth++;
    char *nested = takes(parser, "not") ? parse_negation(parser) : parse_group(parser);
    parser->depth--;
    return nested;
}

static char *parse_all(Parser *parser)
{
    g_autoptr(GString) all = g_string_new(NULL);
    do {
        g_autofree char *term = parse_term(parser);
        if (!term)
            return NULL;
        g_string_append_printf(all, "%s%s", all->len > 0 && *term ? " " : "", term);
    } while (takes(parser, "and") || (*parser->at && *parser->at != ')' && !sees(parser, "or")));
    return g_strdup(all->str);
}

static char *parse_any(Parser *parser)
{
    g_autofree char *first = parse_all(parser);
    if (!first || !sees(parser, "or"))
        return g_steal_pointer(&first);
    g_autoptr(GString) any = g_string_new(first);
    bool filters = *first;
    while (takes(parser, "or")) {
        g_autofree char *next = parse_all(parser);
        if (!next)
            return NULL;
        g_string_append_printf(any, " or %s", next);
        filters = filters && *next;
    }
    return g_strdup(filters ? any->str : "");
}

char *ls_linkding_translate(const char *query)
{
    Parser parser = { query };
    advance(&parser, 0);
    g_autofree char *ours = *parser.at ? parse_any(&parser) : g_strdup("");
    return *parser.at ? NULL : g_steal_pointer(&ours);
}

static void add_part(GString *query, const char *before, const char *part, const char *after)
{
    if (*part)
        g_string_append_printf(query, "%s%s%s%s", query->len > 0 ? " " : "", before, part, after);
}

static char *join_tags(const char *names, const char *sign, const char *separator)
{
    g_auto(GStrv) words = g_strsplit_set(names, SPACE, -1);
    GString *joined = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *name = strpbrk(*word, "\"()") ? quote(*word) : g_strdup(*word);
        if (*name)
            g_string_append_printf(joined, "%s%s#%s", joined->len > 0 ? separator : "", sign, name);
    }
    return g_string_free(joined, FALSE);
}

static bool add_state(GString *query, const json_t *bundle, const char *key, const char *state,
                      GError **error)
{
    const char *value = ls_json_text(bundle, key);
    if (g_str_equal(value, "yes") || g_str_equal(value, "no"))
        add_part(query, *value == 'n' ? "-" : "", state, "");
    else if (!g_str_equal(value, "off"))
        return ls_fail(error, LS_ERROR_INVALID, "%s: must be off, yes or no", key);
    return true;
}

char *ls_linkding_translate_bundle(const json_t *bundle, GError **error)
{
    const char *text = ls_json_text(bundle, "search");
    g_autofree char *search =
        ls_json_flag(bundle, "own_syntax") ? g_strdup(text) : ls_linkding_translate(text);
    if (!search) {
        ls_fail(error, LS_ERROR_INVALID, "search: an operator or a bracket is out of place");
        return NULL;
    }
    g_autofree char *any = join_tags(ls_json_text(bundle, "any_tags"), "", " or ");
    g_autofree char *all = join_tags(ls_json_text(bundle, "all_tags"), "", " ");
    g_autofree char *excluded = join_tags(ls_json_text(bundle, "excluded_tags"), "-", " ");
    g_autoptr(GString) query = g_string_new(NULL);
    add_part(query, "(", any, ")");
    add_part(query, "", all, "");
    add_part(query, "", excluded, "");
    if (!add_state(query, bundle, "filter_unread", "is:unread", error) ||
        !add_state(query, bundle, "filter_shared", "is:public", error))
        return NULL;
    /* Last, so that a quote which it leaves open takes in nothing else. */
    add_part(query, query->len > 0 ? "(" : "", search, query->len > 0 ? ")" : "");
    return g_strdup(query->str);
}
