#include "reader/feed/xml.h"

#include "extract/charset.h"
#include "extract/html/entities.h"

#include <string.h>

#define SPACES " \t\r\n"
#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ":_-."
#define CDATA "<![CDATA["

enum {
    MAX_DEPTH = 64, /* deeper elements count as empty */
    QUOTE_SEARCH_BYTES = 256,
    DECLARATION_SEARCH_BYTES = 4096,
};

static bool same(LsSpan a, LsSpan b)
{
    return a.length == b.length && g_ascii_strncasecmp(a.start, b.start, a.length) == 0;
}

static LsSpan span_of(const char *text)
{
    return (LsSpan){ text, strlen(text) };
}

/* g_str_has_prefix() would measure the rest of the document. */
static bool begins(const char *at, const char *prefix)
{
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

static const char *find(const char *at, const char *mark)
{
    while (*(at = strchrnul(at, *mark)) && !begins(at, mark))
        at++;
    return at;
}

static const char *past(const char *at, const char *mark)
{
    at = find(at, mark);
    return *at ? at + strlen(mark) : at;
}

static bool may_follow_value(const char *at)
{
    at += strspn(at, SPACES);
    at += strspn(at, "/?");
    size_t name = strspn(at, NAME_LETTERS);
    return name ? at[name + strspn(at + name, SPACES)] == '=' : *at == '>';
}

/* In text="The "Best" Blog", the quotes inside are told by what follows them. */
static const char *closing_quote(const char *opening)
{
    const char *first = strchrnul(opening + 1, *opening);
    for (const char *at = first; !strchr("<=\n", *at) && at - first < QUOTE_SEARCH_BYTES; at++)
        if (*at == *opening && may_follow_value(at + 1))
            return at;
    return first;
}

/* At the end of the tag, returns false and leaves @cursor there. */
static bool next_attribute(const char **cursor, LsSpan *name, LsSpan *value)
{
    const char *at = *cursor += strspn(*cursor, SPACES "/");
    if (!*at || *at == '>' || *at == '<')
        return false;
    *name = (LsSpan){ at, strcspn(at, SPACES "=/<>") };
    *value = (LsSpan){ at, 0 };
    at += name->length;
    at += strspn(at, SPACES);
    if (*at == '=') {
        at += 1 + strspn(at + 1, SPACES);
        bool quoted = *at == '"' || *at == '\'';
        const char *end = quoted ? closing_quote(at) : at + strcspn(at, SPACES "<>");
        if (!quoted && end > at && begins(end - 1, "/>"))
            end--;
        *value = (LsSpan){ at + quoted, end - at - quoted };
        at = end + (quoted && *end);
    }
    *cursor = at;
    return true;
}

typedef struct {
    GArray *elements;
    guint open[MAX_DEPTH];
    guint depth;
} Tree;

static LsXml *open_at(const Tree *tree, guint depth)
{
    return &g_array_index(tree->elements, LsXml, tree->open[depth]);
}

static void close_at(Tree *tree, guint depth, const char *end)
{
    LsXml *element = open_at(tree, depth);
    element->inner.length = end - element->inner.start;
    element->descendants = tree->elements->len - 1 - tree->open[depth];
    element->cut = !*end;
    tree->depth = depth;
}

static const char *read_end_tag(Tree *tree, const char *at)
{
    LsSpan name = { at + 2, strspn(at + 2, NAME_LETTERS) };
    guint depth = tree->depth - 1;
    while (depth > 0 && !same(open_at(tree, depth)->name, name))
        depth--;
    if (depth > 0)
        close_at(tree, depth, at);
    return name.start + name.length;
}

static const char *read_start_tag(Tree *tree, const char *at)
{
    LsXml element = { .name = { at + 1, strspn(at + 1, NAME_LETTERS) } };
    at = element.attributes.start = element.name.start + element.name.length;
    for (LsSpan name, value; next_attribute(&at, &name, &value);)
        continue;
    element.attributes.length = at - element.attributes.start;
    if (*at != '>')
        return at; /* it was text, as in "a<b" */
    element.inner.start = at + 1;
    if (at[-1] != '/' && tree->depth < MAX_DEPTH)
        tree->open[tree->depth++] = tree->elements->len;
    g_array_append_val(tree->elements, element);
    return at + 1;
}

GArray *ls_xml_parse(const char *text)
{
    Tree tree = { g_array_new(false, false, sizeof(LsXml)), .depth = 1 };
    const LsXml document = { span_of(""), span_of(""), { text, 0 } };
    g_array_append_val(tree.elements, document);
    const char *at = text;
    while (*(at = strchrnul(at, '<'))) {
        if (begins(at, CDATA))
            at = past(at, "]]>");
        else if (begins(at, "<!--"))
            at = past(at, "-->");
        else if (at[1] == '/')
            at = read_end_tag(&tree, at);
        else
            at = g_ascii_isalpha(at[1]) ? read_start_tag(&tree, at) : at + 1;
    }
    while (tree.depth > 0)
        close_at(&tree, tree.depth - 1, at);
    return tree.elements;
}

/* With its colon. */
static LsSpan prefix_of(LsSpan name)
{
    const char *colon = memchr(name.start, ':', name.length);
    return (LsSpan){ name.start, colon ? colon + 1 - name.start : 0 };
}

bool ls_xml_is(const LsXml *element, const char *name)
{
    size_t prefix = prefix_of(element->name).length;
    return same((LsSpan){ element->name.start + prefix, element->name.length - prefix }, span_of(name));
}

const LsXml *ls_xml_next(const LsXml *parent, const LsXml *previous, const char *name)
{
    if (!parent)
        return NULL;
    LsSpan prefix = prefix_of(parent->name);
    for (const LsXml *child = previous ? ls_xml_after(previous) : parent + 1; child < ls_xml_after(parent);
         child = ls_xml_after(child))
        if (strchr(name, ':') ? same(child->name, span_of(name))
                              : ls_xml_is(child, name) && same(prefix_of(child->name), prefix))
            return child;
    return NULL;
}

void ls_xml_unescape(GString *out, LsSpan text)
{
    const char *rest = text.start, *end = rest + text.length;
    for (const char *at; (at = memchr(rest, '&', end - rest));) {
        LsEntity entity = ls_entity_read((LsSpan){ at, end - at }, true);
        bool whole = entity.length > 0 && at[entity.length - 1] == ';';
        g_string_append_len(out, rest, at - rest);
        g_string_append(out, whole ? entity.text : "&");
        rest = at + (whole ? entity.length : 1);
    }
    g_string_append_len(out, rest, end - rest);
}

static char *trimmed(GString *text)
{
    return g_string_free(text, !*g_strstrip(text->str));
}

char *ls_xml_attribute(const LsXml *element, const char *name)
{
    const char *at = element ? element->attributes.start : "";
    for (LsSpan found, value; next_attribute(&at, &found, &value);) {
        if (same(found, span_of(name))) {
            GString *text = g_string_new(NULL);
            ls_xml_unescape(text, value);
            return trimmed(text);
        }
    }
    return NULL;
}

char *ls_xml_text(const LsXml *element)
{
    if (!element || element->cut)
        return NULL;
    g_autofree char *inner = g_strndup(element->inner.start, element->inner.length);
    GString *text = g_string_new(NULL);
    for (const char *at = inner, *end; *at; at = end) {
        if (begins(at, CDATA)) {
            at += strlen(CDATA);
            g_string_append_len(text, at, find(at, "]]>") - at);
            end = past(at, "]]>");
        } else if (begins(at, "<!--")) {
            end = past(at, "-->");
        } else {
            end = find(at + 1, "<!");
            ls_xml_unescape(text, (LsSpan){ at, end - at });
        }
    }
    return trimmed(text);
}

GBytes *ls_xml_decode(const LsDocument *document)
{
    g_autofree char *start = g_strndup(document->bytes, MIN(document->length, DECLARATION_SEARCH_BYTES));
    start[find(start, CDATA) - start] = '\0'; /* an item may quote a declaration */
    const LsXml declaration = { .attributes.start = past(start, "<?xml ") };
    g_autofree char *declared = ls_xml_attribute(&declaration, "encoding");
    LsDocument labelled = *document;
    if (start[strspn(start, SPACES)] == '{') /* JSON is always UTF-8 */
        labelled.charset = NULL;
    else if (declared) /* one that could be read as ASCII is not in UTF-16 */
        labelled.charset = g_ascii_strncasecmp(declared, "UTF-16", strlen("UTF-16")) == 0 ? NULL : declared;
    return ls_charset_decode(&labelled, false);
}
