#include "extract/html/formula.h"

#include "extract/html/entities.h"
#include "extract/text.h"

#include <string.h>

enum {
    MAX_DEPTH = 40,
    MAX_MARKUP = 256 * 1024,
    LONGEST_SETTING = 24,
};

typedef struct {
    const char *name;
    /* How it reads. A digit is a part, in brackets if it needs them, or as a script after "^" or "_"; "*" is
     * all of them, with the separator between. NULL for an element that holds text. */
    const char *pattern;
    const char *separator;
} Element;

/* The first stands in for those that are not listed. */
static const Element elements[] = {
    { "mrow", "*", "" },
    { "math", "*", "" },
    { "mi" },
    { "mn" },
    { "mo" },
    { "ms" },
    { "mtext" },
    { "mspace", " " },
    { "mphantom", "" },
    { "mfrac", "0/1" },
    { "msqrt", "√(*)", "" },
    { "mroot", "0^(1/1)" },
    { "msub", "0_1" },
    { "msup", "0^1" },
    { "msubsup", "0_1^2" },
    { "munder", "0_1" },
    { "mover", "0^1" },
    { "munderover", "0_1^2" },
    { "mmultiscripts", "*", " " },
    { "mprescripts", "" },
    { "mtable", "[*]", "; " },
    { "mtr", "*", ", " },
    { "mtd", "*", "" },
};

static const struct {
    LsAttr attr;
    const char *name;
} settings[] = {
    { LS_ATTR_DISPLAY, "display" },
    { LS_ATTR_MATHVARIANT, "mathvariant" },
    { LS_ATTR_LINETHICKNESS, "linethickness" },
    { LS_ATTR_STRETCHY, "stretchy" },
};

typedef struct {
    LsScanner *scanner;
    GString *markup;
    bool ended;
} Reader;

/* Publishers' XML has a prefix, as in <mml:math>. */
static bool is_named(const LsToken *token, const char *name)
{
    size_t length = strlen(name);
    if (token->name.length < length)
        return false;
    const char *tail = token->name.start + token->name.length - length;
    return (tail == token->name.start || tail[-1] == ':') && g_ascii_strncasecmp(tail, name, length) == 0;
}

bool ls_formula_starts_at(const LsToken *token)
{
    return token->tag == LS_TAG_OTHER && !token->closes && is_named(token, "math");
}

static const Element *element_of(const LsToken *token)
{
    for (size_t i = 0; i < G_N_ELEMENTS(elements); i++)
        if (is_named(token, elements[i].name))
            return &elements[i];
    return elements;
}

/* One number, one letter, or something in one pair of brackets. */
static bool is_one_term(const char *text)
{
    if (*text == '(' && strcspn(text + 1, "()") + 2 == strlen(text))
        return true;
    guint digits = 0, letters = 0;
    for (const char *at = text; *at && *g_utf8_next_char(text); at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isalnum(c) && c != '.')
            return false;
        digits += g_unichar_isdigit(c);
        letters += g_unichar_isalpha(c);
    }
    return letters + (digits > 0) <= 1;
}

static void append_term(GString *out, const char *text)
{
    g_string_append_printf(out, is_one_term(text) ? "%s" : "(%s)", text);
}

void ls_formula_append_script(GString *out, const char *text, bool raised)
{
    static const gunichar plain[] = U"0123456789+-−–′", high[] = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻′",
                          low[] = U"₀₁₂₃₄₅₆₇₈₉₊₋₋₋′";
    size_t start = out->len;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        size_t i = 0;
        while (plain[i] && plain[i] != g_utf8_get_char(at))
            i++;
        if (!plain[i]) {
            append_term(g_string_append_c(g_string_truncate(out, start), raised ? '^' : '_'), text);
            return;
        }
        g_string_append_unichar(out, raised ? high[i] : low[i]);
    }
}

/* "1/2" before "a" would read as 1/(2a), and "x_i" before "y" as one index. */
static bool ends_openly(const char *text)
{
    const char *at = text + strlen(text);
    while (at > text && g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(at))))
        at = g_utf8_prev_char(at);
    return at > text && *at && strchr("/^_", at[-1]);
}

static bool is_word(const char *text)
{
    return g_ascii_isalpha(text[0]) && g_ascii_isalpha(text[1]) && g_ascii_isalpha(text[2]);
}

static void append_all(GString *line, const GPtrArray *parts, const char *separator)
{
    for (guint i = 0; i < parts->len; i++) {
        const char *part = parts->pdata[i], *previous = i ? parts->pdata[i - 1] : "";
        bool would_run_on = g_unichar_isalnum(g_utf8_get_char(part)) && *previous &&
                            (ends_openly(previous) || is_word(previous) || is_word(part) ||
                             (g_ascii_isdigit(*part) && g_ascii_isdigit(previous[strlen(previous) - 1]) &&
                              strchr(part, '/')));
        g_string_append(g_string_append(line, i && *separator ? separator : would_run_on ? " " : ""), part);
    }
}

/* The combining form of a hat, bar, arrow, tilde or dot that is set over a letter, or NULL. */
static const char *accent_of(const char *sign)
{
    static const char *const accents[][2] = {
        { "^", "\u0302" }, { "ˆ", "\u0302" },      { "¯", "\u0304" }, { "ˉ", "\u0304" }, { "‾", "\u0304" },
        { "→", "\u20d7" }, { "\u20d7", "\u20d7" }, { "~", "\u0303" }, { "˙", "\u0307" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(accents); i++)
        if (g_str_equal(sign, accents[i][0]))
            return accents[i][1];
    return NULL;
}

static char *line_of(const char *pattern, const char *separator, const GPtrArray *parts)
{
    GString *line = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        bool is_script = strchr("^_", *at) && g_ascii_isdigit(at[1]);
        at += is_script;
        guint index = *at - '0';
        const char *part = index < parts->len ? parts->pdata[index] : "";
        if (*at == '*')
            append_all(line, parts, separator);
        else if (is_script && accent_of(part))
            g_string_append(line, accent_of(part));
        else if (is_script)
            ls_formula_append_script(line, part, at[-1] == '^');
        else if (g_ascii_isdigit(*at) && !g_str_has_prefix(at, "1/"))
            append_term(line, part);
        else
            g_string_append_c(line, *at);
    }
    return g_string_free(line, false);
}

static void add_text(Reader *reader, GPtrArray *parts, LsSpan span, const char *wrapper)
{
    g_autofree char *decoded = span.length ? ls_entities_decode(span) : NULL;
    g_autofree char *text = ls_text_line(decoded, LS_TEXT_LINE_BYTES);
    if (!text)
        return;
    /* A browser would trim the spaces of "if ", so pages write them as no-break spaces. */
    const char *before = g_str_has_prefix(decoded, "\u00a0") ? "\u00a0" : "",
               *after = g_str_has_suffix(decoded, "\u00a0") ? "\u00a0" : "";
    if (wrapper)
        g_string_append_printf(reader->markup, "<%s>", wrapper);
    ls_entities_escape(g_string_append(reader->markup, before), text);
    g_string_append(reader->markup, after);
    if (wrapper)
        g_string_append_printf(reader->markup, "</%s>", wrapper);

    gunichar first = g_utf8_get_char(text);
    bool is_invisible_operator = first >= 0x2061 && first <= 0x2064;
    g_ptr_array_add(parts, is_invisible_operator ? g_strdup(" ") : g_strconcat(before, text, after, NULL));
}

/* Browsers no longer know <mfenced>, so its brackets are spelt out. */
static void add_fence(Reader *reader, GPtrArray *parts, const LsToken *token, LsAttr attr, const char *usual)
{
    add_text(reader, parts, ls_token_has(token, attr) ? token->values[attr] : (LsSpan){ usual, 1 }, "mo");
}

static void write_start(GString *markup, const Element *element, const LsToken *token)
{
    g_string_append_printf(markup, "<%s", element->name);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (!ls_token_has(token, settings[i].attr))
            continue;
        LsSpan span = token->values[settings[i].attr];
        g_autofree char *value = g_strndup(span.start, MIN(span.length, LONGEST_SETTING));
        if (*value && !value[strspn(value, G_CSET_a_2_z G_CSET_DIGITS ".-")])
            g_string_append_printf(markup, " %s=\"%s\"", settings[i].name, value);
    }
    g_string_append_c(markup, '>');
}

/* The same formula again, in another notation. */
static void skip_annotation(Reader *reader, const char *name)
{
    for (LsToken token; ls_scan(reader->scanner, &token);) {
        if (token.closes && is_named(&token, name))
            return;
        if (is_named(&token, "math") ? token.closes : ls_tag_is_block(token.tag)) {
            reader->scanner->at = token.text.start + token.text.length;
            return;
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static char *read_element(Reader *reader, const LsToken *start, guint depth)
{
    const Element *element = element_of(start);
    if (depth > 0 && ls_formula_starts_at(start))
        element = elements;
    bool is_fenced = is_named(start, "mfenced");
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    write_start(reader->markup, element, start);
    if (is_fenced)
        add_fence(reader, parts, start, LS_ATTR_OPEN, "(");

    guint children = 0;
    for (LsToken token; !start->self_closing && !reader->ended && ls_scan(reader->scanner, &token);) {
        add_text(reader, parts, token.text, element->pattern ? "mtext" : NULL);
        if (ls_tag_is_block(token.tag) || depth == MAX_DEPTH || reader->markup->len > MAX_MARKUP) {
            reader->scanner->at = token.text.start + token.text.length;
            reader->ended = true;
        } else if (is_named(&token, "annotation") || is_named(&token, "annotation-xml")) {
            if (!token.closes && !token.self_closing)
                skip_annotation(reader, is_named(&token, "annotation") ? "annotation" : "annotation-xml");
        } else if (token.tag != LS_TAG_OTHER || !token.name.length) {
            continue;
        } else if (token.closes) {
            reader->ended = is_named(&token, "math");
            break;
        } else {
            if (is_fenced && children++ > 0)
                add_text(reader, parts, (LsSpan){ ",", 1 }, "mo");
            g_ptr_array_add(parts, read_element(reader, &token, depth + 1));
        }
    }

    if (is_fenced)
        add_fence(reader, parts, start, LS_ATTR_CLOSE, ")");
    g_string_append_printf(reader->markup, "</%s>", element->name);
    bool has_no_bar =
        ls_token_says(start, LS_ATTR_LINETHICKNESS, "0") && !ls_token_says(start, LS_ATTR_LINETHICKNESS, ".");
    if (has_no_bar) /* a binomial coefficient */
        return line_of("*", "; ", parts);
    return element->pattern ? line_of(element->pattern, element->separator, parts) : line_of("*", "", parts);
}

LsFormula ls_formula_read(LsScanner *scanner, const LsToken *start)
{
    Reader reader = { .scanner = scanner, .markup = g_string_new(NULL) };
    g_autofree char *line = read_element(&reader, start, 0);
    LsFormula formula = { g_string_new(NULL), reader.markup };
    ls_text_append(formula.line, line, strlen(line), false);
    ls_text_chomp(formula.line, 0);
    return formula;
}

void ls_formula_clear(LsFormula *formula)
{
    g_string_free(formula->line, true);
    g_string_free(formula->markup, true);
}
