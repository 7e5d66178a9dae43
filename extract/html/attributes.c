#include "extract/html/attributes.h"

#include "extract/embedded.h"
#include "extract/html/entities.h"

#include <string.h>

enum {
    MAX_VALUE = 4096,
    MAX_CLASS = 160, /* longer lists are of layout utilities, which say nothing of the content */
};

LsAttributes ls_attributes_new(void)
{
    return (LsAttributes){ g_array_sized_new(false, false, sizeof(guint32), 2048),
                           g_string_sized_new(60000) };
}

void ls_attributes_clear(LsAttributes *attributes)
{
    g_array_unref(attributes->offsets);
    g_string_free(attributes->values, true);
}

static bool is_hidden(const LsToken *token)
{
    return ls_token_has(token, LS_ATTR_HIDDEN) || ls_token_says(token, LS_ATTR_STYLE, "display:none") ||
           ls_token_says(token, LS_ATTR_STYLE, "display: none");
}

/* An image that loads late has a "data:" image in the meantime. */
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
    case LS_ATTR_HIDDEN:
        return is_hidden(token);
    case LS_ATTR_STYLE:
        return false;
    case LS_ATTR_SRC:
    case LS_ATTR_LAZY_SRC:
    case LS_ATTR_SRCSET:
    case LS_ATTR_LAZY_SRCSET:
        return has_address(token, attr);
    case LS_ATTR_TITLE:
        return token->tag == LS_TAG_FRAME || token->tag == LS_TAG_MEDIA;
    default:
        return true;
    }
}

LsAttributeSet ls_attributes_add(LsAttributes *attributes, const LsToken *token)
{
    LsAttributeSet set = { .first = attributes->offsets->len };
    guint32 offsets[LS_ATTR_COUNT], count = 0;
    for (guint64 left = token->present | (guint64)ls_token_has(token, LS_ATTR_STYLE) << LS_ATTR_HIDDEN; left;
         left &= left - 1) {
        LsAttr attr = __builtin_ctzll(left);
        LsSpan value = attr == LS_ATTR_HIDDEN ? (LsSpan){ "", 0 } : token->values[attr];
        if (attr == LS_ATTR_CLASS)
            value.length = MIN(value.length, MAX_CLASS);
        LsEmbeddedName name;
        if (attr == LS_ATTR_SRC && token->tag == LS_TAG_IMG && ls_is_embedded(value.start, value.length)) {
            name = ls_embedded_name(value.start, value.length);
            value = (LsSpan){ name.text, strlen(name.text) };
        } else if ((value.length > MAX_VALUE && attr != LS_ATTR_FORMULA) || !is_read(token, attr)) {
            continue;
        }
        set.present |= ls_attr_bit(attr);
        offsets[count++] = attributes->values->len;
        if (attr == LS_ATTR_FORMULA)
            g_string_append_len(attributes->values, value.start, (gssize)value.length);
        else
            ls_entities_append(attributes->values, value);
        g_string_append_c(attributes->values, '\0');
    }
    g_array_append_vals(attributes->offsets, offsets, count);
    return set;
}
