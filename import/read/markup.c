#include "import/read/markup.h"

#include "extract/html/entities.h"

bool ls_markup_is(LsSpan text, const char *name)
{
    size_t length = strlen(name);
    return text.length > length + 1 && text.start[0] == '<' &&
           g_ascii_strncasecmp(text.start + 1, name, length) == 0 && !g_ascii_isalnum(text.start[length + 1]);
}

LsSpan ls_markup_find(LsSpan text, const char *name)
{
    const char *end = ls_span_end(text);
    for (const char *at = text.start; (at = memchr(at, '<', (size_t)(end - at))); at++)
        if (ls_markup_is(ls_span_between(at, end), name))
            return ls_span_between(at, end);
    return (LsSpan){ end, 0 };
}

static LsSpan read_word(const char **at, const char *end, char stop)
{
    const char *start = *at;
    while (*at < end && !g_ascii_isspace(**at) && **at != '>' && **at != stop)
        (*at)++;
    return ls_span_between(start, *at);
}

static LsSpan read_value(const char **at, const char *end)
{
    bool quoted = *at < end && (**at == '"' || **at == '\'');
    const char *close = quoted ? memchr(*at + 1, **at, (size_t)(end - *at - 1)) : NULL;
    if (!close)
        return read_word(at, end, '>');
    LsSpan value = ls_span_between(*at + 1, close);
    *at = close + 1;
    return value;
}

void ls_markup_read(LsSpan text, LsMarkupTag *tag)
{
    const char *at = text.start;
    const char *end = ls_span_end(text);
    tag->count = 0;
    read_word(&at, end, '>');
    while ((at = ls_skip_space(at, end)) < end && *at != '>') {
        LsSpan name = read_word(&at, end, '=');
        at = ls_skip_space(at, end);
        if (at == end || *at != '=')
            continue;
        at = ls_skip_space(at + 1, end);
        LsSpan value = read_value(&at, end);
        if (tag->count < LS_MARKUP_MAX_ATTRIBUTES) {
            tag->names[tag->count] = name;
            tag->values[tag->count++] = value;
        }
    }
    tag->after = ls_span_between(at + (at < end), end);
}

LsSpan ls_markup_attribute(const LsMarkupTag *tag, const char *name)
{
    for (guint i = 0; i < tag->count; i++)
        if (tag->names[i].length == strlen(name) && ls_span_starts_with(tag->names[i], name))
            return tag->values[i];
    return (LsSpan){ tag->after.start, 0 };
}

char *ls_markup_text(LsSpan text)
{
    if (text.length == 0)
        return NULL;
    g_autoptr(GString) decoded = g_string_sized_new(text.length);
    const char *end = ls_span_end(text);
    for (const char *at = text.start; at < end; at++) {
        LsEntity entity = *at == '&' ? ls_entity_read(ls_span_between(at, end), true) : (LsEntity){ 0 };
        if (entity.length > 0 && at[entity.length - 1] == ';') {
            g_string_append(decoded, entity.text);
            at += entity.length - 1;
        } else if (*at) {
            g_string_append_c(decoded, *at);
        }
    }
    return ls_import_text(decoded->str);
}

/* Split before it is decoded, so that a tag can hold an escaped comma. */
static void add_tags(LsSpan list, GPtrArray *tags)
{
    const char *end = ls_span_end(list);
    for (const char *at = list.start; at < end && tags->len < LS_IMPORT_MAX_NAMES;) {
        const char *comma = memchr(at, ',', (size_t)(end - at));
        g_autofree char *tag = ls_markup_text(ls_span_between(at, comma ? comma : end));
        ls_import_add_name(tags, tag);
        at = comma ? comma + 1 : end;
    }
}

LsImportRow *ls_markup_row(const LsMarkupTag *tag, const char *date_name)
{
    LsImportRow *row = ls_import_row_new();
    row->url = ls_markup_text(ls_markup_attribute(tag, "href"));
    add_tags(ls_markup_attribute(tag, "tags"), row->tags);
    g_autofree char *date = ls_markup_text(ls_markup_attribute(tag, date_name));
    ls_import_set_date(row, date);
    return row;
}
