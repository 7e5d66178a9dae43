/* Karakeep reads from left to right: `a or b c` is `(a or b) c`. Ours would bind b to c, so brackets are
 * added.
 */
#include "import/read/formats/karakeep-query.h"

#include "common/text.h"

#include <string.h>

#define MAX_TERMS 32
#define MAX_DEPTH 8
#define MAX_SHOWN_BYTES 60
#define SPACE " \t\r\n"

typedef struct {
    const char *at;
    const json_t *lists;
    int terms;
    int depth;
    LsKarakeepQuery result;
} Parser;

void ls_karakeep_query_clear(LsKarakeepQuery *query)
{
    g_free(query->q);
    g_free(query->problem);
}

/* The first reason stands. */
static char *give_up(Parser *parser, const char *reason)
{
    if (!parser->result.problem)
        parser->result.problem = g_strdup(reason);
    return NULL;
}

static bool count_term(Parser *parser)
{
    return (++parser->terms <= MAX_TERMS && parser->depth <= MAX_DEPTH) ||
           give_up(parser, "it has too many terms, or names itself");
}

static char *filter(const char *name, const char *value)
{
    if (strchr(value, '"'))
        return NULL;
    return g_strdup_printf(strpbrk(value, SPACE "()") ? "%s\"%s\"" : "%s%s", name, value);
}

static char *make_tag(Parser *parser, const char *value)
{
    return filter("#", value);
}

static char *make_title(Parser *parser, const char *value)
{
    return filter("title:", value);
}

static char *make_after(Parser *parser, const char *value)
{
    return filter("after:", value);
}

static char *make_before(Parser *parser, const char *value)
{
    return filter("before:", value);
}

/* It finds any piece of an address, and we can match only a host. */
static char *make_site(Parser *parser, const char *value)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?:https?://)?(?:www\\.)?((?:[\\w-]+\\.)+[a-z]{2,})/?$", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *host = g_regex_match(pattern, value, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return host ? filter("site:", host) : NULL;
}

static char *make_age(Parser *parser, const char *value)
{
    static const char *const units[] = { "days", "weeks", "months", "years" };
    int digits = *value == '<' || *value == '>' ? (int)strspn(value + 1, G_CSET_DIGITS) : 0;
    for (size_t i = 0; digits > 0 && i < G_N_ELEMENTS(units); i++)
        if (value[1 + digits] == *units[i] && !value[2 + digits])
            return g_strdup_printf("%s:\"%.*s %s ago\"", *value == '<' ? "after" : "before", digits,
                                   value + 1, units[i]);
    return NULL;
}

static char *make_state(Parser *parser, const char *value)
{
    static const char *const states[][2] = {
        { "archived", "is:archived" },
        { "tagged", "is:tagged" },
        { "fav", "is:pinned" },
        { "link", "type:link" },
        { "text", "type:note" },
        { "media", "type:file" },
        { "broken", "(is:failed or is:dead)" },
    };
    parser->result.names_favourites |= g_str_equal(value, "fav");
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        if (g_str_equal(value, states[i][0]))
            return g_strdup(states[i][1]);
    return NULL;
}

static char *parse_group(Parser *parser, char end);

static char *parse_other_list(Parser *parser, const char *query)
{
    const char *resumed = parser->at;
    parser->at = query;
    char *group = parse_group(parser, '\0');
    parser->at = resumed;
    return group;
}

/* Several lists may have the name, and it means them all. */
static char *make_list(Parser *parser, const char *value)
{
    const json_t *named = json_object_get(parser->lists, value);
    g_autoptr(GString) any = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(named); i++) {
        const char *tag = ls_json_text(json_array_get(named, i), "tag");
        g_autofree char *one =
            i > 0 && !count_term(parser) ? NULL
            : tag                        ? filter("#", tag)
                  : parse_other_list(parser, ls_json_text(json_array_get(named, i), "query"));
        if (!one)
            return NULL;
        parser->result.names_lists |= tag != NULL;
        g_string_append_printf(any, "%s%s", i > 0 ? " or " : "", one);
    }
    return named ? g_strdup_printf(json_array_size(named) > 1 ? "(%s)" : "%s", any->str) : NULL;
}

static const struct {
    const char *name;
    char *(*make)(Parser *parser, const char *value);
} qualifiers[] = {
    { "#", make_tag },        { "tag:", make_tag },       { "is:", make_state },
    { "url:", make_site },    { "title:", make_title },   { "list:", make_list },
    { "after:", make_after }, { "before:", make_before }, { "age:", make_age },
};

static char *read_value(Parser *parser)
{
    const char *closing = *parser->at == '"' ? strchr(parser->at + 1, '"') : NULL;
    const char *start = closing ? parser->at + 1 : parser->at;
    const char *end = closing ? closing : start + strcspn(start, SPACE "()");
    parser->at = closing ? end + 1 : end;
    return g_strndup(start, (size_t)(end - start));
}

static char *parse_leaf(Parser *parser)
{
    const char *start = parser->at;
    bool negated = *start == '-' || *start == '!';
    size_t i = 0;
    while (i < G_N_ELEMENTS(qualifiers) && !g_str_has_prefix(start + negated, qualifiers[i].name))
        i++;
    bool is_known = i < G_N_ELEMENTS(qualifiers);
    parser->at += is_known ? negated + strlen(qualifiers[i].name) : strcspn(start, SPACE "()\"");
    g_autofree char *value = read_value(parser);
    g_autofree char *ours = is_known && *value ? qualifiers[i].make(parser, value) : NULL;
    if (ours)
        return g_strconcat(negated ? "-" : "", ours, NULL);
    g_autofree char *term = g_strndup(start, (size_t)(parser->at - start));
    term[ls_text_fit(term, MAX_SHOWN_BYTES)] = '\0';
    g_autofree char *reason = g_strdup_printf("nothing here matches %s", term);
    return give_up(parser, *term ? reason : "its query cannot be read");
}

static bool takes(Parser *parser, const char *keyword)
{
    size_t length = strlen(keyword);
    bool seen = g_ascii_strncasecmp(parser->at, keyword, length) == 0 && g_ascii_isspace(parser->at[length]);
    parser->at += seen ? length + strspn(parser->at + length, SPACE) : 0;
    return seen;
}

static char *parse_term(Parser *parser)
{
    if (*parser->at != '(')
        return count_term(parser) ? parse_leaf(parser) : NULL;
    parser->at++;
    return parse_group(parser, ')');
}

/* Up to and including @end. */
static char *parse_sequence(Parser *parser, char end)
{
    g_autoptr(GString) ours = g_string_new(NULL);
    bool has_or = false;
    while (*(parser->at += strspn(parser->at, SPACE)) != end) {
        bool is_or = ours->len > 0 && !takes(parser, "and") && takes(parser, "or");
        g_autofree char *term = parse_term(parser);
        if (!term)
            return NULL;
        if (has_or && !is_or)
            g_string_append_c(g_string_prepend_c(ours, '('), ')');
        has_or = is_or;
        g_string_append_printf(ours, "%s%s", is_or ? " or " : ours->len > 0 ? " " : "", term);
    }
    parser->at += end != '\0';
    return ours->len > 0 ? g_strdup(ours->str) : give_up(parser, "its query cannot be read");
}

static char *parse_group(Parser *parser, char end)
{
    parser->depth++;
    g_autofree char *inner =
        parser->depth <= MAX_DEPTH || count_term(parser) ? parse_sequence(parser, end) : NULL;
    parser->depth--;
    return inner ? g_strdup_printf("(%s)", inner) : NULL;
}

LsKarakeepQuery ls_karakeep_translate(const char *query, const json_t *lists)
{
    Parser parser = { query, lists };
    parser.result.q = parse_sequence(&parser, '\0');
    return parser.result;
}
