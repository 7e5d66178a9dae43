#include "extract/html/scan.h"

#include <string.h>

G_STATIC_ASSERT(LS_ATTR_COUNT <= 64);

enum {
    SPACE = 1,
    SLASH = 2,
    CLOSE = 4,
    EQUALS = 8
};

static const guint8 classes[256] = {
    [' '] = SPACE,  ['\t'] = SPACE, ['\n'] = SPACE, ['\f'] = SPACE,
    ['\r'] = SPACE, ['/'] = SLASH,  ['>'] = CLOSE,  ['='] = EQUALS,
};

static const char *skip_while(const char *at, const char *end, guint class)
{
    while (at < end && classes[(guchar)*at] & class)
        at++;
    return at;
}

static const char *skip_until(const char *at, const char *end, guint class)
{
    while (at < end && !(classes[(guchar)*at] & class))
        at++;
    return at;
}

static const char *find_byte(const char *at, const char *end, char byte)
{
    const char *found = memchr(at, byte, end - at);
    return found ? found : end;
}

static const char *step_over(const char *at, const char *end)
{
    return at < end ? at + 1 : end;
}

static bool starts_with(const char *at, const char *end, const char *prefix)
{
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static bool is_name_at(const char *at, const char *end, LsSpan name)
{
    return (size_t)(end - at) > name.length && classes[(guchar)at[name.length]] & (SPACE | SLASH | CLOSE) &&
           g_ascii_strncasecmp(at, name.start, name.length) == 0;
}

/* @at is just past "<!--", whose own dashes may end it: "<!-->" is a whole comment. */
static const char *skip_comment(const char *at, const char *end)
{
    for (at = find_byte(at, end, '>'); at < end; at = find_byte(at + 1, end, '>'))
        if (memcmp(at - 2, "--", 2) == 0 || memcmp(at - 3, "--!", 3) == 0)
            return at + 1;
    return end;
}

/* In a script, between "<!--" and "-->", a <script> takes the next </script> for itself. */
static const char *find_end_tag(const char *at, const char *end, const LsToken *token)
{
    enum {
        PLAIN,
        COMMENTED,
        NESTED
    } state = PLAIN;
    for (const char *previous = at; end - (at = find_byte(at, end, '<')) > 1; previous = at++) {
        if (state != PLAIN && memmem(previous, at - previous, "-->", 3))
            state = PLAIN;
        if (at[1] == '/' && is_name_at(at + 2, end, token->name)) {
            if (state != NESTED)
                return at;
            state = COMMENTED;
        } else if (state == COMMENTED && is_name_at(at + 1, end, token->name)) {
            state = NESTED;
        } else if (state == PLAIN && token->tag == LS_TAG_SCRIPT && starts_with(at, end, "<!--")) {
            state = COMMENTED;
        }
    }
    return end;
}

static const char *scan_value(const char *at, const char *end, LsSpan *value)
{
    bool quoted = at < end && (*at == '"' || *at == '\'');
    const char *stop = quoted ? find_byte(at + 1, end, *at) : skip_until(at, end, SPACE | CLOSE);
    *value = (LsSpan){ at + quoted, stop - at - quoted };
    return quoted ? step_over(stop, end) : stop;
}

static const char *scan_attribute(const char *at, const char *end, LsToken *token)
{
    LsSpan name = { at, skip_until(at + 1, end, SPACE | SLASH | CLOSE | EQUALS) - at };
    LsSpan value = { at, 0 };
    at = skip_while(at + name.length, end, SPACE);
    if (at < end && *at == '=')
        at = scan_value(skip_while(at + 1, end, SPACE), end, &value);

    LsAttr attr = ls_attr_find(name.start, name.length);
    /* Forums show "3 hours ago", and the date itself on hovering. */
    if (attr == LS_ATTR_TITLE && value.length >= strlen("2025-01-15") && g_ascii_isdigit(value.start[0]) &&
        value.start[4] == '-' && value.start[7] == '-' && token->tag != LS_TAG_TIME)
        attr = LS_ATTR_DATETIME;
    if (attr != LS_ATTR_OTHER && !ls_token_has(token, attr)) {
        token->present |= ls_attr_bit(attr);
        token->values[attr] = value;
    }
    return at;
}

static bool holds_no_markup(LsTag tag)
{
    return tag == LS_TAG_SCRIPT || tag == LS_TAG_STYLE || tag == LS_TAG_TITLE || tag == LS_TAG_TEXTAREA ||
           tag == LS_TAG_FRAME;
}

static const char *scan_tag(const char *at, const char *end, LsToken *token)
{
    token->name = (LsSpan){ at, skip_until(at, end, SPACE | SLASH | CLOSE) - at };
    token->tag = ls_tag_find(at, token->name.length);
    at += token->name.length;
    for (;;) {
        const char *next = skip_while(at, end, SPACE | SLASH);
        if (next == end)
            return end;
        if (*next == '>') {
            token->self_closing = next > at && next[-1] == '/';
            at = next + 1;
            break;
        }
        at = scan_attribute(next, end, token);
    }
    if (token->closes || token->self_closing || !holds_no_markup(token->tag))
        return at;
    token->content = (LsSpan){ at, find_end_tag(at, end, token) - at };
    return at + token->content.length;
}

static const char *find_markup(const char *at, const char *end)
{
    for (at = find_byte(at, end, '<'); end - at > 1; at = find_byte(at + 1, end, '<'))
        if (g_ascii_isalpha(at[1]) || at[1] == '/' || at[1] == '!' || at[1] == '?')
            return at;
    return end;
}

bool ls_scan(LsScanner *scanner, LsToken *token)
{
    const char *end = scanner->end;
    if (scanner->at == end)
        return false;

    const char *at = find_markup(scanner->at, end);
    token->text = (LsSpan){ scanner->at, at - scanner->at };
    token->name = token->content = (LsSpan){ at, 0 };
    token->tag = LS_TAG_OTHER;
    token->present = 0;
    token->self_closing = false;
    token->closes = starts_with(at, end, "</");

    size_t opener = token->closes ? 2 : 1;
    if ((size_t)(end - at) > opener && g_ascii_isalpha(at[opener]))
        scanner->at = scan_tag(at + opener, end, token);
    else if (starts_with(at, end, "<!--"))
        scanner->at = skip_comment(at + 4, end);
    else
        scanner->at = step_over(find_byte(at, end, '>'), end);
    return true;
}

const char *ls_span_find(LsSpan span, const char *word)
{
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= span.length; i++)
        if ((span.start[i] | 0x20) == word[0] && g_ascii_strncasecmp(span.start + i, word, length) == 0)
            return span.start + i;
    return NULL;
}
