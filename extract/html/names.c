#include "extract/html/names.h"

#include <string.h>

typedef struct {
    const char *name;
    guint8 value;
} Name;

static const Name tags[] = {
    { "html", LS_TAG_HTML },
    { "head", LS_TAG_HEAD },
    { "body", LS_TAG_BODY },
    { "title", LS_TAG_TITLE },
    { "meta", LS_TAG_META },
    { "link", LS_TAG_LINK },
    { "base", LS_TAG_BASE },
    { "script", LS_TAG_SCRIPT },
    { "style", LS_TAG_STYLE },
    { "template", LS_TAG_TEMPLATE },
    { "svg", LS_TAG_SVG },
    { "iframe", LS_TAG_FRAME },
    { "noembed", LS_TAG_FRAME },
    { "noframes", LS_TAG_FRAME },
    { "source", LS_TAG_SOURCE },
    { "track", LS_TAG_SOURCE },
    { "wbr", LS_TAG_SOURCE },
    { "embed", LS_TAG_SOURCE },
    { "param", LS_TAG_SOURCE },
    { "area", LS_TAG_SOURCE },
    { "col", LS_TAG_SOURCE },
    { "annotation", LS_TAG_ANNOTATION },
    { "rp", LS_TAG_ANNOTATION },
    { "rt", LS_TAG_ANNOTATION },
    { "noscript", LS_TAG_NOSCRIPT },
    { "nav", LS_TAG_NAV },
    { "footer", LS_TAG_FOOTER },
    { "aside", LS_TAG_ASIDE },
    { "dialog", LS_TAG_DIALOG },
    { "form", LS_TAG_FORM },
    { "button", LS_TAG_BUTTON },
    { "label", LS_TAG_LABEL },
    { "legend", LS_TAG_LABEL },
    { "input", LS_TAG_INPUT },
    { "select", LS_TAG_SELECT },
    { "datalist", LS_TAG_SELECT },
    { "textarea", LS_TAG_TEXTAREA },
    { "video", LS_TAG_MEDIA },
    { "audio", LS_TAG_MEDIA },
    { "object", LS_TAG_MEDIA },
    { "canvas", LS_TAG_MEDIA },
    { "header", LS_TAG_HEADER },
    { "address", LS_TAG_ADDRESS },
    { "figcaption", LS_TAG_FIGCAPTION },
    { "figure", LS_TAG_FIGURE },
    { "div", LS_TAG_DIV },
    { "center", LS_TAG_DIV },
    { "fieldset", LS_TAG_DIV },
    { "hgroup", LS_TAG_DIV },
    { "section", LS_TAG_SECTION },
    { "article", LS_TAG_ARTICLE },
    { "main", LS_TAG_MAIN },
    { "details", LS_TAG_DETAILS },
    { "summary", LS_TAG_SUMMARY },
    { "ul", LS_TAG_UL },
    { "menu", LS_TAG_UL },
    { "ol", LS_TAG_OL },
    { "li", LS_TAG_LI },
    { "dl", LS_TAG_DL },
    { "dt", LS_TAG_DT },
    { "dd", LS_TAG_DD },
    { "table", LS_TAG_TABLE },
    { "caption", LS_TAG_CAPTION },
    { "thead", LS_TAG_ROWS },
    { "tbody", LS_TAG_ROWS },
    { "tfoot", LS_TAG_ROWS },
    { "tr", LS_TAG_TR },
    { "th", LS_TAG_TH },
    { "td", LS_TAG_TD },
    { "h1", LS_TAG_H1 },
    { "h2", LS_TAG_H2 },
    { "h3", LS_TAG_H3 },
    { "h4", LS_TAG_H4 },
    { "h5", LS_TAG_H5 },
    { "h6", LS_TAG_H6 },
    { "blockquote", LS_TAG_BLOCKQUOTE },
    { "pre", LS_TAG_PRE },
    { "p", LS_TAG_P },
    { "hr", LS_TAG_HR },
    { "br", LS_TAG_BR },
    { "img", LS_TAG_IMG },
    { "amp-img", LS_TAG_IMG },
    { "amp-anim", LS_TAG_IMG },
    { "a", LS_TAG_A },
    { "span", LS_TAG_SPAN },
    { "font", LS_TAG_SPAN },
    { "time", LS_TAG_TIME },
    { "small", LS_TAG_SMALL },
    { "strong", LS_TAG_STRONG },
    { "b", LS_TAG_STRONG },
    { "em", LS_TAG_EM },
    { "i", LS_TAG_EM },
    { "cite", LS_TAG_EM },
    { "code", LS_TAG_CODE },
    { "kbd", LS_TAG_CODE },
    { "samp", LS_TAG_CODE },
    { "tt", LS_TAG_CODE },
    { "del", LS_TAG_DEL },
    { "s", LS_TAG_DEL },
    { "strike", LS_TAG_DEL },
    { "sub", LS_TAG_SUB },
    { "sup", LS_TAG_SUP },
};

static const Name attributes[] = {
    { "class", LS_ATTR_CLASS },
    { "id", LS_ATTR_ID },
    { "role", LS_ATTR_ROLE },
    { "data-testid", LS_ATTR_TEST_ID },
    { "data-component", LS_ATTR_TEST_ID },
    { "itemprop", LS_ATTR_ITEMPROP },
    { "itemtype", LS_ATTR_ITEMTYPE },
    { "hidden", LS_ATTR_HIDDEN },
    { "aria-hidden", LS_ATTR_ARIA_HIDDEN },
    { "style", LS_ATTR_STYLE },
    { "href", LS_ATTR_HREF },
    { "rel", LS_ATTR_REL },
    { "src", LS_ATTR_SRC },
    { "data-src", LS_ATTR_LAZY_SRC },
    { "data-lazy-src", LS_ATTR_LAZY_SRC },
    { "data-original", LS_ATTR_LAZY_SRC },
    { "data-actualsrc", LS_ATTR_LAZY_SRC },
    { "data-lazy", LS_ATTR_LAZY_SRC },
    { "data-original-src", LS_ATTR_LAZY_SRC },
    { "data-orig-src", LS_ATTR_LAZY_SRC },
    { "data-hi-res-src", LS_ATTR_LAZY_SRC },
    { "data-full-src", LS_ATTR_LAZY_SRC },
    { "data-delayed-url", LS_ATTR_LAZY_SRC },
    { "data-echo", LS_ATTR_LAZY_SRC },
    { "srcset", LS_ATTR_SRCSET },
    { "data-srcset", LS_ATTR_LAZY_SRCSET },
    { "data-lazy-srcset", LS_ATTR_LAZY_SRCSET },
    { "dir", LS_ATTR_DIR },
    { "title", LS_ATTR_TITLE },
    { "media", LS_ATTR_MEDIA },
    { "display", LS_ATTR_DISPLAY },
    { "mathvariant", LS_ATTR_MATHVARIANT },
    { "linethickness", LS_ATTR_LINETHICKNESS },
    { "stretchy", LS_ATTR_STRETCHY },
    { "open", LS_ATTR_OPEN },
    { "close", LS_ATTR_CLOSE },
    { "alt", LS_ATTR_ALT },
    { "width", LS_ATTR_WIDTH },
    { "name", LS_ATTR_NAME },
    { "property", LS_ATTR_PROPERTY },
    { "content", LS_ATTR_CONTENT },
    { "http-equiv", LS_ATTR_HTTP_EQUIV },
    { "charset", LS_ATTR_CHARSET },
    { "lang", LS_ATTR_LANG },
    { "xml:lang", LS_ATTR_LANG },
    { "type", LS_ATTR_TYPE },
    { "datetime", LS_ATTR_DATETIME },
    { "created-timestamp", LS_ATTR_DATETIME },
    { "ts", LS_ATTR_DATETIME },
    { "colspan", LS_ATTR_COLSPAN },
    { "rowspan", LS_ATTR_ROWSPAN },
    { "start", LS_ATTR_START },
    { "data-cfemail", LS_ATTR_MASKED_EMAIL },
    { "data-preloaded", LS_ATTR_PRELOADED },
};

/* Every tag and attribute of a page is looked up, in place and in any letter case. GHashTable would
 * need a terminated, lower-cased copy of each. */
enum {
    SLOTS = 1024
};
typedef const Name *Index[SLOTS];

static Index tag_index, attribute_index;

static guint first_slot(const char *name, size_t length)
{
    guint first = name[0] | 0x20, middle = name[length / 2] | 0x20, last = name[length - 1] | 0x20;
    return (first * 131 + middle * 37 + last * 7 + length * 59) % SLOTS;
}

static void fill_index(Index index, const Name *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guint slot = first_slot(names[i].name, strlen(names[i].name));
        while (index[slot])
            slot = (slot + 1) % SLOTS;
        index[slot] = &names[i];
    }
}

__attribute__((constructor)) static void fill_indexes(void)
{
    fill_index(tag_index, tags, G_N_ELEMENTS(tags));
    fill_index(attribute_index, attributes, G_N_ELEMENTS(attributes));
}

static bool is_named(const Name *known, const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (known->name[i] != (name[i] | 0x20) || name[i] < ' ')
            return false;
    return known->name[length] == '\0';
}

static guint8 find(const Index index, const char *name, size_t length)
{
    if (length == 0)
        return 0;
    for (guint slot = first_slot(name, length); index[slot]; slot = (slot + 1) % SLOTS)
        if (is_named(index[slot], name, length))
            return index[slot]->value;
    return 0;
}

LsTag ls_tag_find(const char *name, size_t length)
{
    return find(tag_index, name, length);
}

LsAttr ls_attr_find(const char *name, size_t length)
{
    return find(attribute_index, name, length);
}

bool ls_class_has(const char *class, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = class; at && (at = strstr(at, name)); at += length)
        if ((at == class || g_ascii_isspace(at[-1])) && (!at[length] || g_ascii_isspace(at[length])))
            return true;
    return false;
}
