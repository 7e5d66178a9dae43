/* The elements and attributes that the extractor tells apart. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Elements that play the same part share a value: <b> is LS_TAG_STRONG, <menu> is LS_TAG_UL.
 * The fitted model knows tags by number, so a change here calls for training it again. */
typedef enum {
    LS_TAG_OTHER,
    LS_TAG_TEXT,
    LS_TAG_HTML,
    LS_TAG_HEAD,
    LS_TAG_BODY,
    LS_TAG_TITLE,
    LS_TAG_META,
    LS_TAG_LINK,
    LS_TAG_BASE,
    LS_TAG_SCRIPT,
    LS_TAG_STYLE,
    LS_TAG_TEMPLATE,
    LS_TAG_SVG,
    LS_TAG_FRAME,
    LS_TAG_SOURCE,
    LS_TAG_ANNOTATION,
    LS_TAG_NOSCRIPT,
    LS_TAG_NAV,
    LS_TAG_FOOTER,
    LS_TAG_ASIDE,
    LS_TAG_DIALOG,
    LS_TAG_FORM,
    LS_TAG_BUTTON,
    LS_TAG_LABEL,
    LS_TAG_INPUT,
    LS_TAG_SELECT,
    LS_TAG_TEXTAREA,
    LS_TAG_MEDIA,
    LS_TAG_HEADER,
    LS_TAG_ADDRESS,
    LS_TAG_FIGCAPTION,
    LS_TAG_FIGURE,
    LS_TAG_DIV,
    LS_TAG_SECTION,
    LS_TAG_ARTICLE,
    LS_TAG_MAIN,
    LS_TAG_DETAILS,
    LS_TAG_SUMMARY,
    LS_TAG_UL,
    LS_TAG_OL,
    LS_TAG_LI,
    LS_TAG_DL,
    LS_TAG_DT,
    LS_TAG_DD,
    LS_TAG_TABLE,
    LS_TAG_CAPTION,
    LS_TAG_ROWS,
    LS_TAG_TR,
    LS_TAG_TH,
    LS_TAG_TD,
    LS_TAG_H1,
    LS_TAG_H2,
    LS_TAG_H3,
    LS_TAG_H4,
    LS_TAG_H5,
    LS_TAG_H6,
    LS_TAG_BLOCKQUOTE,
    LS_TAG_PRE,
    LS_TAG_P,
    LS_TAG_HR,
    LS_TAG_BR,
    LS_TAG_IMG,
    LS_TAG_A,
    LS_TAG_SPAN,
    LS_TAG_TIME,
    LS_TAG_SMALL,
    LS_TAG_STRONG,
    LS_TAG_EM,
    LS_TAG_CODE,
    LS_TAG_DEL,
    LS_TAG_SUB,
    LS_TAG_SUP,
    LS_TAG_COUNT,
} LsTag;

typedef enum {
    LS_ATTR_OTHER,
    LS_ATTR_CLASS,
    LS_ATTR_ID,
    LS_ATTR_ROLE,
    LS_ATTR_TEST_ID,
    LS_ATTR_ITEMPROP,
    LS_ATTR_ITEMTYPE,
    LS_ATTR_HIDDEN,
    LS_ATTR_ARIA_HIDDEN,
    LS_ATTR_STYLE,
    LS_ATTR_HREF,
    LS_ATTR_REL,
    LS_ATTR_SRC,
    LS_ATTR_LAZY_SRC,
    LS_ATTR_SRCSET,
    LS_ATTR_ALT,
    LS_ATTR_WIDTH,
    LS_ATTR_NAME,
    LS_ATTR_PROPERTY,
    LS_ATTR_CONTENT,
    LS_ATTR_HTTP_EQUIV,
    LS_ATTR_CHARSET,
    LS_ATTR_LANG,
    LS_ATTR_TYPE,
    LS_ATTR_DATETIME,
    LS_ATTR_COLSPAN,
    LS_ATTR_ROWSPAN,
    LS_ATTR_START,
    LS_ATTR_PRELOADED,
    LS_ATTR_LAZY_SRCSET,
    LS_ATTR_DIR,
    LS_ATTR_TITLE,
    LS_ATTR_MEDIA,
    LS_ATTR_DISPLAY,
    LS_ATTR_MATHVARIANT,
    LS_ATTR_LINETHICKNESS,
    LS_ATTR_STRETCHY,
    LS_ATTR_OPEN,
    LS_ATTR_CLOSE,
    LS_ATTR_MASKED_EMAIL,
    LS_ATTR_FORMULA, /* inert MathML; it has no name, so no page can set it */
    LS_ATTR_COUNT,
} LsAttr;

static inline guint64 ls_attr_bit(LsAttr attr)
{
    return (guint64)1 << attr;
}

/* Whether @name is one of the names in @class, which may be NULL. */
bool ls_class_has(const char *class, const char *name);

/* Both ignore letter case. */
LsTag ls_tag_find(const char *name, size_t length);
LsAttr ls_attr_find(const char *name, size_t length);

/* Whether text before and after the element belongs to different blocks. */
static inline bool ls_tag_is_block(LsTag tag)
{
    return (tag >= LS_TAG_NOSCRIPT && tag <= LS_TAG_HR && tag != LS_TAG_INPUT) || tag == LS_TAG_BODY ||
           tag == LS_TAG_TITLE;
}

static inline bool ls_tag_is_heading(LsTag tag)
{
    return tag >= LS_TAG_H1 && tag <= LS_TAG_H6;
}

static inline bool ls_tag_is_cell(LsTag tag)
{
    return tag == LS_TAG_TD || tag == LS_TAG_TH;
}
