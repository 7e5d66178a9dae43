#include "extract/html/trim.h"

#include "extract/html/entities.h"
#include "extract/html/formula.h"
#include "extract/html/preloaded.h"
#include "extract/text.h"

#include <string.h>

enum {
    MAX_MARKUP = 12 * 1024 * 1024,
    MAX_TAGS = 300 * 1000,
    MAX_LINKED_DATA = 1024 * 1024,
    MAX_TAG_NAME = 60,
    MAX_GROWTH = 2, /* "&nLt;" stands for six bytes */
    MOST_SIGNS_IN_A_PHRASE = 64,
};

typedef struct {
    LsScanner scanner;
    LsTrimmed result;
    LsSpan preloaded;
    size_t linked_data_size;
    guint tags, open_pres, open_links;
    bool after_formula; /* with no text since */
    bool space_pending;
    bool at_block_edge; /* where white space means nothing */
} Trimmer;

/* Writing goes through a plain pointer into room made beforehand: a call to GString for each byte
 * would cost as much as the parsing that this pass saves. */
static char *begin_writing(GString *out, size_t most)
{
    size_t length = out->len;
    if (length + most >= out->allocated_len)
        g_string_truncate(g_string_set_size(out, length + most), length);
    return out->str + length;
}

static void end_writing(GString *out, char *to)
{
    *to = '\0';
    out->len = to - out->str;
}

/* Writes the character that starts at *@at, be it a reference or a byte, and moves past it. */
static inline char *write_next(char *to, const char **at, const char *end)
{
    LsEntity entity;
    if (**at != '&' || !(entity = ls_entity_read((LsSpan){ *at, end - *at }, false)).length) {
        *to = *(*at)++;
        return to + 1;
    }
    *at += entity.length;
    return stpcpy(to, entity.text);
}

/* Gives what was just added to the text its place in the markup. */
static void place_text(LsTrimmed *result)
{
    GArray *ends = result->text_ends;
    guint32 end = result->text->len;
    if (result->markup->str[result->markup->len - 1] == LS_NEXT_TEXT) {
        g_array_index(ends, guint32, ends->len - 1) = end;
    } else {
        g_array_append_val(ends, end);
        g_string_append_c(result->markup, LS_NEXT_TEXT);
    }
}

static void write_text(Trimmer *trimmer, LsSpan text)
{
    GString *out = trimmer->result.text;
    if (out->len + text.length > MAX_MARKUP) {
        trimmer->result.truncated = true;
        text.length = MAX_MARKUP - MIN(out->len, MAX_MARKUP);
    }

    char *to = begin_writing(out, MAX_GROWTH * text.length + 1);
    bool collapse = trimmer->open_pres == 0, space = trimmer->space_pending, edge = trimmer->at_block_edge;
    for (const char *at = text.start, *end = at + text.length; at < end;) {
        if (g_ascii_isspace(*at) && collapse) {
            space = !edge;
            at++;
            continue;
        }
        if (space)
            *to++ = ' ';
        space = edge = trimmer->after_formula = false;
        size_t plain = ls_text_plain_length(at, end - at);
        to = mempcpy(to, at, plain);
        at += plain;
        if (!g_ascii_isspace(*at) || !collapse)
            to = write_next(to, &at, end);
    }
    trimmer->space_pending = space;
    trimmer->at_block_edge = edge;
    if (to == out->str + out->len)
        return;
    end_writing(out, to);
    place_text(&trimmer->result);
}

static bool is_void(LsTag tag)
{
    return tag == LS_TAG_IMG || tag == LS_TAG_BR || tag == LS_TAG_META || tag == LS_TAG_LINK;
}

/* Whether the start of such an element ends no other. That of a link ends an open one. */
static bool is_harmless(const Trimmer *trimmer, LsTag tag)
{
    return tag == LS_TAG_A ? trimmer->open_links == 1 : tag >= LS_TAG_SPAN;
}

/* If the last tag written is the start of what @token ends, turns the two into signs. Half of all tags are
 * of this kind, and each costs the parser a thousand instructions. */
static bool fold_phrase(GString *markup, const LsToken *token)
{
    size_t name = token->name.length, signs = 0;
    while (signs < MOST_SIGNS_IN_A_PHRASE && markup->str[markup->len - 1 - signs] != '>')
        signs++;
    if (markup->len < signs + name + strlen("<body><>"))
        return false;
    char *start = markup->str + markup->len - signs - name - strlen("<>");
    if (*start != '<' || start[name + 1] != '>' || memcmp(start + 1, token->name.start, name) != 0)
        return false;
    *start = LS_NEXT_PHRASE;
    memmove(start + 1, start + name + strlen("<>"), signs);
    start[1 + signs] = LS_PHRASE_END;
    end_writing(markup, start + signs + strlen("()"));
    return true;
}

static void write_name(GString *out, const LsToken *token)
{
    char *to = begin_writing(out, MAX_TAG_NAME + sizeof "</>");
    *to++ = '<';
    if (token->closes)
        *to++ = '/';
    for (size_t i = 0; i < MIN(token->name.length, MAX_TAG_NAME); i++)
        *to++ = g_ascii_isalnum(token->name.start[i]) ? token->name.start[i] : '-';
    /* Browsers ignore the slash of <div/>, where libxml2 would end the element. */
    if (token->self_closing && !token->closes &&
        (token->tag == LS_TAG_OTHER || token->tag == LS_TAG_FRAME || token->tag == LS_TAG_SOURCE))
        *to++ = '/';
    *to++ = '>';
    end_writing(out, to);
}

static void write_tag(Trimmer *trimmer, const LsToken *token)
{
    LsTrimmed *result = &trimmer->result;
    bool is_block = ls_tag_is_block(token->tag);
    if (trimmer->space_pending && !is_block) {
        g_string_append_c(result->text, ' ');
        place_text(result);
    }
    trimmer->space_pending = false;
    trimmer->at_block_edge = trimmer->at_block_edge || is_block;

    if (!token->closes && is_void(token->tag))
        g_string_append_c(g_string_append_c(result->markup, LS_NEXT_PHRASE), LS_PHRASE_END);
    else if (!token->closes || !is_harmless(trimmer, token->tag) || !fold_phrase(result->markup, token))
        write_name(result->markup, token);
    if (token->tag == LS_TAG_A)
        trimmer->open_links += token->closes ? -(trimmer->open_links > 0) : 1;
    if (!token->closes) {
        LsStartTag start = { token->tag, ls_attributes_add(&result->attributes, token) };
        g_array_append_val(result->start_tags, start);
    }
    result->truncated |= ++trimmer->tags >= MAX_TAGS || result->attributes.values->len >= MAX_MARKUP ||
                         result->markup->len >= MAX_MARKUP;
}

static LsToken made_up_tag(const char *name, bool closes)
{
    return (
        LsToken){ .name = { name, strlen(name) }, .tag = ls_tag_find(name, strlen(name)), .closes = closes };
}

static void write_bare_tag(Trimmer *trimmer, const char *name, bool closes)
{
    LsToken token = made_up_tag(name, closes);
    write_tag(trimmer, &token);
}

/* Of an element that matters only for the address in it. */
static void write_empty_element(Trimmer *trimmer, const LsToken *token, const char *name)
{
    guint64 addresses = ls_attr_bit(LS_ATTR_SRC) | ls_attr_bit(LS_ATTR_LAZY_SRC) |
                        ls_attr_bit(LS_ATTR_SRCSET) | ls_attr_bit(LS_ATTR_LAZY_SRCSET);
    if (token->closes || (token->tag != LS_TAG_IMG && !(token->present & addresses)))
        return;
    LsToken empty = *token;
    empty.name = (LsSpan){ name, strlen(name) };
    empty.self_closing = true;
    write_tag(trimmer, &empty);
}

static void write_literal(Trimmer *trimmer, LsSpan text)
{
    g_autofree char *plain = g_strndup(text.start, text.length);
    g_autoptr(GString) escaped = g_string_new(NULL);
    ls_entities_escape(escaped, g_strstrip(plain));
    write_text(trimmer, (LsSpan){ escaped->str, escaped->len });
}

/* To the rest of the extractor a formula is a line of text, in an element that carries its MathML. */
static void write_formula(Trimmer *trimmer, const LsToken *start)
{
    g_auto(LsFormula) formula = ls_formula_read(&trimmer->scanner, start);
    LsToken token = made_up_tag("math", false);
    token.present = ls_attr_bit(LS_ATTR_FORMULA);
    token.values[LS_ATTR_FORMULA] = (LsSpan){ formula.markup->str, formula.markup->len };
    bool is_set_apart = ls_token_says(start, LS_ATTR_DISPLAY, "block");
    trimmer->space_pending |= is_set_apart;
    write_tag(trimmer, &token);
    write_literal(trimmer, (LsSpan){ formula.line->str, formula.line->len });
    write_bare_tag(trimmer, "math", true);
    trimmer->space_pending = is_set_apart;
    trimmer->result.has_formulas = trimmer->after_formula = true;
}

/* MathJax leaves the script in place after it has set the formula. */
static void write_tex(Trimmer *trimmer, const LsToken *script)
{
    trimmer->result.has_formulas = true;
    if (trimmer->after_formula)
        return;
    const char *name = ls_token_says(script, LS_ATTR_TYPE, "display") ? "div" : "span";
    write_bare_tag(trimmer, name, false);
    write_bare_tag(trimmer, "code", false);
    write_literal(trimmer, script->content);
    write_bare_tag(trimmer, "code", true);
    write_bare_tag(trimmer, name, true);
}

/* Where browsers end an element that was left open. The end tag of a ruby annotation is optional. */
static bool ends_early(LsTag open, const LsToken *token)
{
    if (open == LS_TAG_ANNOTATION)
        return token->name.length > 0;
    return open != LS_TAG_TEMPLATE && token->tag != LS_TAG_TITLE && ls_tag_is_block(token->tag);
}

static void skip_element(Trimmer *trimmer, const LsToken *start)
{
    LsToken token;
    guint depth = start->closes || start->self_closing ? 0 : 1;
    while (depth > 0 && ls_scan(&trimmer->scanner, &token)) {
        if (token.tag == start->tag && !token.self_closing && start->tag != LS_TAG_ANNOTATION) {
            depth += token.closes ? -1 : 1;
        } else if (ends_early(start->tag, &token)) {
            trimmer->scanner.at = token.text.start + token.text.length;
            return;
        }
    }
}

static void read_script(Trimmer *trimmer, const LsToken *token)
{
    LsSpan script = token->content;
    if (ls_token_says(token, LS_ATTR_TYPE, "math/tex")) {
        write_tex(trimmer, token);
    } else if (ls_token_says(token, LS_ATTR_ID, "data-preloaded")) {
        trimmer->preloaded = script;
    } else if (ls_token_says(token, LS_ATTR_TYPE, "ld+json") && script.length > 0 &&
               trimmer->linked_data_size + script.length <= MAX_LINKED_DATA) {
        g_ptr_array_add(trimmer->result.linked_data, g_strndup(script.start, script.length));
        trimmer->linked_data_size += script.length;
    }
}

static void trim_tag(Trimmer *trimmer, const LsToken *token)
{
    bool is_right_to_left = ls_token_says(token, LS_ATTR_DIR, "rtl");
    trimmer->result.has_right_to_left |= is_right_to_left;
    trimmer->result.body_is_right_to_left |= is_right_to_left && token->tag == LS_TAG_BODY;
    switch (token->tag) {
    case LS_TAG_OTHER:
        if (!ls_formula_starts_at(token))
            break;
        write_formula(trimmer, token);
        return;
    case LS_TAG_IMG:
        write_empty_element(trimmer, token, "img");
        return;
    case LS_TAG_FRAME:
        write_empty_element(trimmer, token, "iframe");
        return;
    case LS_TAG_SOURCE:
        if (ls_span_find(token->name, "source"))
            write_empty_element(trimmer, token, "source");
        return;
    case LS_TAG_SCRIPT:
        read_script(trimmer, token);
        return;
    case LS_TAG_DIV:
        if (ls_token_has(token, LS_ATTR_PRELOADED))
            trimmer->preloaded = token->values[LS_ATTR_PRELOADED];
        break;
    case LS_TAG_HTML:
        if (!trimmer->result.root.present)
            trimmer->result.root = ls_attributes_add(&trimmer->result.attributes, token);
        return;
    case LS_TAG_HEAD: /* pages put anything anywhere, and browsers read on past </body> */
    case LS_TAG_BODY:
    case LS_TAG_STYLE:
        return;
    case LS_TAG_SVG:
    case LS_TAG_TEMPLATE:
    case LS_TAG_SELECT:
    case LS_TAG_ANNOTATION:
        skip_element(trimmer, token);
        return;
    case LS_TAG_LINK:
        if (!ls_token_says(token, LS_ATTR_REL, "canonical") && !ls_token_says(token, LS_ATTR_REL, "icon"))
            return;
        break;
    case LS_TAG_INPUT:
        if (ls_token_says(token, LS_ATTR_TYPE, "hidden"))
            return;
        break;
    case LS_TAG_PRE:
        trimmer->open_pres += token->closes ? -(trimmer->open_pres > 0) : 1;
        break;
    default:
        break;
    }
    write_tag(trimmer, token);
    if (token->tag == LS_TAG_TITLE)
        write_text(trimmer, token->content);
}

/* A tag may stand in the middle of a character. */
static bool is_valid(const LsTrimmed *trimmed)
{
    for (guint i = 0; i < trimmed->text_ends->len; i++)
        if ((trimmed->text->str[g_array_index(trimmed->text_ends, guint32, i)] & 0xc0) == 0x80)
            return false;
    return g_utf8_validate_len(trimmed->text->str, trimmed->text->len, NULL);
}

static void make_valid(LsTrimmed *trimmed)
{
    if (is_valid(trimmed))
        return;
    g_autoptr(GString) raw = trimmed->text;
    trimmed->text = g_string_sized_new(raw->len);
    for (guint32 i = 0, start = 0; i < trimmed->text_ends->len; i++) {
        guint32 *end = &g_array_index(trimmed->text_ends, guint32, i);
        g_autofree char *valid = g_utf8_make_valid(raw->str + start, *end - start);
        start = *end;
        *end = g_string_append(trimmed->text, valid)->len;
    }
}

static void trim_all(Trimmer *trimmer, LsSpan source)
{
    trimmer->scanner = (LsScanner){ source.start, source.start + source.length };
    for (LsToken token; !trimmer->result.truncated && ls_scan(&trimmer->scanner, &token);) {
        if (token.text.length)
            write_text(trimmer, token.text);
        if (token.name.length)
            trim_tag(trimmer, &token);
    }
}

/* Some versions of Discourse send the posts as markup too, and a browser's copy of the page has them. */
static void add_preloaded(Trimmer *trimmer)
{
    const GString *values = trimmer->result.attributes.values;
    if (!trimmer->preloaded.length || memmem(values->str, values->len, "topic-body", strlen("topic-body")))
        return;
    g_autoptr(GString) thread = ls_preloaded_thread(trimmer->preloaded);
    if (thread)
        trim_all(trimmer, (LsSpan){ thread->str, thread->len });
}

LsTrimmed ls_trim(LsSpan source)
{
    Trimmer trimmer = {
        .result.markup = g_string_append(g_string_sized_new(16000), "<body>"),
        .result.text = g_string_sized_new(30000),
        .result.text_ends = g_array_sized_new(false, false, sizeof(guint32), 1024),
        .result.start_tags = g_array_sized_new(false, false, sizeof(LsStartTag), 1024),
        .result.attributes = ls_attributes_new(),
        .result.linked_data = g_ptr_array_new_with_free_func(g_free),
        .at_block_edge = true,
    };
    trim_all(&trimmer, source);
    add_preloaded(&trimmer);
    make_valid(&trimmer.result);
    return trimmer.result;
}

void ls_trimmed_clear(LsTrimmed *trimmed)
{
    g_string_free(trimmed->markup, true);
    g_string_free(trimmed->text, true);
    g_array_unref(trimmed->text_ends);
    g_array_unref(trimmed->start_tags);
    ls_attributes_clear(&trimmed->attributes);
    g_ptr_array_unref(trimmed->linked_data);
}
