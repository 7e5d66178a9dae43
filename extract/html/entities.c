#include "extract/html/entities.h"

#include <stdlib.h>
#include <string.h>

/* A few old names are valid without their semicolon, and are listed both ways. */
enum {
    LONGEST_NAME = 32,
    LONGEST_BARE_NAME = 6
};

typedef struct {
    char name[LONGEST_NAME + 1];
    char text[7];
} Named;

static const Named named[] = {
#include "entities.inc"
};

/* Browsers read the numbers 128 to 159 as Windows-1252. */
static const gunichar2 windows_1252[] = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

static LsEntity read_number(LsSpan source)
{
    bool hex = source.length > 2 && g_ascii_tolower(source.start[2]) == 'x';
    int base = hex ? 16 : 10;
    size_t first = hex ? 3 : 2, at = first;
    gunichar code = 0;
    for (; at < source.length; at++) {
        int digit = g_ascii_xdigit_value(source.start[at]);
        if (digit < 0 || digit >= base)
            break;
        code = MIN(code * base + digit, 0x110000);
    }
    if (at == first)
        return (LsEntity){ 0 };

    if (code >= 0x80 && code < 0xa0)
        code = windows_1252[code - 0x80];
    LsEntity entity = { .length = at + (at < source.length && source.start[at] == ';') };
    g_unichar_to_utf8(code && g_unichar_validate(code) ? code : 0xfffd, entity.text);
    return entity;
}

static int compare_names(const void *name, const void *row)
{
    return strcmp(name, ((const Named *)row)->name);
}

static LsEntity look_up(const char *name, size_t length)
{
    char key[LONGEST_NAME + 1] = "";
    memcpy(key, name, length);
    const Named *row = bsearch(key, named, G_N_ELEMENTS(named), sizeof *named, compare_names);
    LsEntity entity = { .length = row ? length + 1 : 0 };
    if (row)
        memcpy(entity.text, row->text, sizeof row->text);
    return entity;
}

LsEntity ls_entity_read(LsSpan source, bool in_attribute)
{
    const char *name = source.start + 1;
    size_t left = source.length - 1, length = 0;
    if (left > 0 && *name == '#')
        return read_number(source);

    while (length < MIN(left, LONGEST_NAME - 1) && g_ascii_isalnum(name[length]))
        length++;
    int next = length < left ? name[length] : 0;
    LsEntity entity = next == ';' ? look_up(name, length + 1) : (LsEntity){ 0 };
    if (entity.length)
        return entity;
    if (in_attribute)
        return next == '=' ? entity : look_up(name, length);
    for (length = MIN(length, LONGEST_BARE_NAME); length > 1 && !entity.length; length--)
        entity = look_up(name, length);
    return entity;
}

void ls_entities_append(GString *out, LsSpan source)
{
    const char *text = source.start, *end = text + source.length;
    for (const char *at; (at = memchr(text, '&', end - text));) {
        LsEntity entity = ls_entity_read((LsSpan){ at, end - at }, true);
        g_string_append_len(out, text, at - text);
        g_string_append(out, entity.length ? entity.text : "&");
        text = at + MAX(entity.length, 1);
    }
    g_string_append_len(out, text, end - text);
}

char *ls_entities_decode(LsSpan source)
{
    GString *decoded = g_string_sized_new(source.length);
    ls_entities_append(decoded, source);
    return g_string_free(decoded, false);
}

void ls_entities_escape(GString *out, const char *text)
{
    static const char special[] = "<>&\"'";
    static const char *const escapes[] = { "&lt;", "&gt;", "&amp;", "&quot;", "&#39;" };
    while (*text) {
        size_t plain = strcspn(text, special);
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text)
            g_string_append(out, escapes[strchr(special, *text++) - special]);
    }
}
