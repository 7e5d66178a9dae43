#include "extract/html/trim.h"

#include "extract/html/entities.h"
#include "extract/html/preloaded.h"

#include <string.h>

enum {
    MAX_MARKUP = 12 * 1024 * 1024,
    MAX_TAG_NAME = 60,
    MAX_VALUE = 2048,
    MAX_CLASS = 160, /* longer lists are of layout utilities, which say nothing of the content */
    /* No byte is written longer than "&#38;". */
    MAX_GROWTH = 5,
};

typedef struct {
    LsScanner scanner;
    LsTrimmed result;
    LsSpan preloaded;
    guint open_pres;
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

static char *write_byte(char *to, char byte)
{
    switch (byte) {
    case '<':
        return stpcpy(to, "&#60;");
    case '&':
        return stpcpy(to, "&#38;");
    default:
        *to = byte;
        return to + 1;
    }
}

/* Writes the character that starts at *@at, be it a reference or a byte, and moves past it. */
static inline char *write_next(char *to, const char **at, const char *end, bool in_attribute)
{
    char byte = *(*at)++;
    if (byte == '&') {
        LsEntity entity = ls_entity_read((LsSpan){ *at - 1, end - *at + 1 }, in_attribute);
        if (entity.length) {
            *at += entity.length - 1;
            if (entity.text[1])
                return stpcpy(write_byte(to, entity.text[0]), entity.text + 1);
            byte = entity.text[0];
        }
    }
    return in_attribute && byte == '"' ? stpcpy(to, "&#34;") : write_byte(to, byte);
}

static void write_text(Trimmer *trimmer, LsSpan text)
{
    GString *out = trimmer->result.markup;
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
        space = edge = false;
        to = write_next(to, &at, end, false);
    }
    trimmer->space_pending = space;
    trimmer->at_block_edge = edge;
    end_writing(out, to);
}

static void write_attribute(GString *out, LsSpan name, LsSpan value)
{
    char *to = begin_writing(out, name.length + MAX_GROWTH * value.length + sizeof " =''");
    *to++ = ' ';
    to = stpcpy(mempcpy(to, name.start, name.length), "=\"");
    for (const char *at = value.start, *end = at + value.length; at < end;)
        to = write_next(to, &at, end, true);
    end_writing(out, stpcpy(to, "\""));
}

static bool hides(LsSpan style)
{
    return ls_span_find(style, "display:none") || ls_span_find(style, "display: none");
}

static bool has_address(const LsToken *token, LsAttr attr)
{
    if (!ls_token_has(token, attr))
        return false;
    LsSpan value = token->values[attr];
    return value.length > 0 &&
           !ls_span_find((LsSpan){ value.start, MIN(value.length, strlen("data:")) }, "data:");
}

static bool is_read(const LsToken *token, LsAttr attr)
{
    switch (attr) {
    case LS_ATTR_SRC:
    case LS_ATTR_LAZY_SRC:
        return token->tag == LS_TAG_IMG && has_address(token, attr);
    case LS_ATTR_SRCSET:
        return token->tag == LS_TAG_IMG && !has_address(token, LS_ATTR_SRC) &&
               !has_address(token, LS_ATTR_LAZY_SRC);
    case LS_ATTR_ALT:
    case LS_ATTR_WIDTH:
        return token->tag == LS_TAG_IMG;
    case LS_ATTR_TYPE:
        return token->tag == LS_TAG_INPUT;
    case LS_ATTR_NAME:
        return token->tag == LS_TAG_META;
    case LS_ATTR_REL:
        return token->tag == LS_TAG_LINK || ls_span_find(token->values[attr], "author");
    default:
        return true;
    }
}

static void write_attributes(GString *out, const LsToken *token)
{
    for (guint32 left = token->present; left; left &= left - 1) {
        LsAttr attr = __builtin_ctz(left);
        LsSpan value = token->values[attr];
        if (attr == LS_ATTR_CLASS)
            value.length = MIN(value.length, MAX_CLASS);
        if (attr == LS_ATTR_STYLE) {
            if (hides(value))
                g_string_append(out, " hidden");
        } else if (value.length <= MAX_VALUE && is_read(token, attr)) {
            write_attribute(out, token->names[attr], value);
        }
    }
}

static void write_tag(Trimmer *trimmer, const LsToken *token)
{
    GString *out = trimmer->result.markup;
    bool is_block = ls_tag_is_block(token->tag);
    char *to = begin_writing(out, MAX_TAG_NAME + sizeof " </");
    if (trimmer->space_pending && !is_block)
        *to++ = ' ';
    trimmer->space_pending = false;
    trimmer->at_block_edge = trimmer->at_block_edge || is_block;

    *to++ = '<';
    if (token->closes)
        *to++ = '/';
    for (size_t i = 0; i < MIN(token->name.length, MAX_TAG_NAME); i++)
        *to++ = g_ascii_isalnum(token->name.start[i]) ? token->name.start[i] : '-';
    end_writing(out, to);

    if (!token->closes)
        write_attributes(out, token);
    /* Browsers ignore the slash of <div/>, where libxml2 would end the element. */
    if (token->self_closing && !token->closes && token->tag == LS_TAG_OTHER)
        g_string_append_c(out, '/');
    g_string_append_c(out, '>');
}

/* Skips to the end of an element. All but a template end at a block too, as one left open does in a browser.
 */
static void skip_element(Trimmer *trimmer, const LsToken *start)
{
    LsToken token;
    guint depth = start->closes || start->self_closing ? 0 : 1;
    while (depth > 0 && ls_scan(&trimmer->scanner, &token)) {
        if (token.tag == start->tag && !token.self_closing) {
            depth += token.closes ? -1 : 1;
        } else if (start->tag != LS_TAG_TEMPLATE && token.tag != LS_TAG_TITLE && ls_tag_is_block(token.tag)) {
            trimmer->scanner.at = token.text.start + token.text.length;
            return;
        }
    }
}

static bool value_has(const LsToken *token, LsAttr attr, const char *word)
{
    return ls_token_has(token, attr) && ls_span_find(token->values[attr], word);
}

static void trim_tag(Trimmer *trimmer, const LsToken *token)
{
    switch (token->tag) {
    case LS_TAG_SCRIPT:
        if (value_has(token, LS_ATTR_TYPE, "ld+json"))
            g_array_append_val(trimmer->result.linked_data, token->content);
        else if (value_has(token, LS_ATTR_ID, "data-preloaded"))
            trimmer->preloaded = token->content;
        return;
    case LS_TAG_DIV:
        if (ls_token_has(token, LS_ATTR_PRELOADED))
            trimmer->preloaded = token->values[LS_ATTR_PRELOADED];
        break;
    case LS_TAG_STYLE:
    case LS_TAG_FRAME:
    case LS_TAG_SOURCE:
        return;
    case LS_TAG_SVG:
    case LS_TAG_TEMPLATE:
    case LS_TAG_SELECT:
    case LS_TAG_ANNOTATION:
        skip_element(trimmer, token);
        return;
    case LS_TAG_LINK:
        if (!value_has(token, LS_ATTR_REL, "canonical"))
            return;
        break;
    case LS_TAG_INPUT:
        if (value_has(token, LS_ATTR_TYPE, "hidden"))
            return;
        break;
    case LS_TAG_HTML:
    case LS_TAG_BODY:
        if (token->closes) /* browsers read on */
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

static void make_valid(GString *text)
{
    if (g_utf8_validate_len(text->str, text->len, NULL))
        return;
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len);
    g_string_assign(text, valid);
}

static void trim_all(Trimmer *trimmer, LsSpan source)
{
    trimmer->scanner = (LsScanner){ source.start, source.start + source.length };
    for (LsToken token; !trimmer->result.truncated && ls_scan(&trimmer->scanner, &token);) {
        write_text(trimmer, token.text);
        if (token.name.length)
            trim_tag(trimmer, &token);
    }
}

/* Some versions of Discourse send the posts as markup too, and a browser's copy of the page has them. */
static void add_preloaded(Trimmer *trimmer)
{
    const char *markup = trimmer->result.markup->str;
    if (!trimmer->preloaded.length || strstr(markup, "topic-body"))
        return;
    g_autoptr(GString) thread = ls_preloaded_thread(trimmer->preloaded);
    guint scripts = trimmer->result.linked_data->len;
    if (thread)
        trim_all(trimmer, (LsSpan){ thread->str, thread->len });
    g_array_set_size(trimmer->result.linked_data, scripts); /* none may point into the thread */
}

LsTrimmed ls_trim(LsSpan source)
{
    Trimmer trimmer = {
        .result.markup = g_string_sized_new(MIN(source.length / 2, MAX_MARKUP)),
        .result.linked_data = g_array_new(false, false, sizeof(LsSpan)),
        .at_block_edge = true,
    };
    trim_all(&trimmer, source);
    add_preloaded(&trimmer);
    make_valid(trimmer.result.markup);
    return trimmer.result;
}

void ls_trimmed_clear(LsTrimmed *trimmed)
{
    g_string_free(trimmed->markup, true);
    g_array_unref(trimmed->linked_data);
}
