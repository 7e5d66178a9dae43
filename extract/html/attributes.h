/* The attributes that the extractor reads, set aside while the page is trimmed. They are two thirds of
 * what is left of a page, and have no bearing on how its elements nest, so the parser is spared them. */
#pragma once

#include "extract/html/scan.h"

/* One element's attributes. */
typedef struct __attribute__((packed, aligned(4))) {
    guint64 present; /* a bit for each LsAttr that it has */
    guint32 first;   /* its place in `offsets`, where they follow in the order of LsAttr */
} LsAttributeSet;

typedef struct {
    GArray *offsets; /* guint32, into `values` */
    GString *values; /* each ends in NUL; references are decoded, but the UTF-8 is not validated */
} LsAttributes;

LsAttributes ls_attributes_new(void);
void ls_attributes_clear(LsAttributes *attributes);

LsAttributeSet ls_attributes_add(LsAttributes *attributes, const LsToken *token);

/* The attribute's value, or NULL. A style that hides the element counts as LS_ATTR_HIDDEN. */
static inline const char *ls_attributes_get(const LsAttributes *attributes, LsAttributeSet set, LsAttr name)
{
    if (!(set.present & ls_attr_bit(name)))
        return NULL;
    guint index = set.first;
    for (guint64 earlier = set.present & (ls_attr_bit(name) - 1); earlier; earlier &= earlier - 1)
        index++;
    return attributes->values->str + g_array_index(attributes->offsets, guint32, index);
}
