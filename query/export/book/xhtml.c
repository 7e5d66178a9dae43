#include "query/export/book/xhtml.h"

#include "common/text.h"
#include "extract/html/entities.h"
#include "extract/html/formula.h"
#include "query/xml.h"

#include <string.h>

#define MAX_NESTING 64
#define MOST_IMPLIED 3
#define MAX_SPAN 1000
#define ANCHOR_PREFIX "copy-"

/* What an element is, and what it may hold. */
typedef enum {
    INLINE,
    BLOCK, /* whatever holds these holds inline elements too */
    ITEM,
    ROW,
    CELL,
} Sort;

typedef struct {
    const char *name;
    Sort sort;
    Sort holds;
    const char *class; /* of those whose own rules are stricter than pages are */
} Element;

static const Element elements[LS_TAG_COUNT] = {
    [LS_TAG_P] = { "p", BLOCK },
    [LS_TAG_PRE] = { "pre", BLOCK },
    [LS_TAG_H1] = { "h2", BLOCK },
    [LS_TAG_H2] = { "h2", BLOCK },
    [LS_TAG_H3] = { "h3", BLOCK },
    [LS_TAG_H4] = { "h4", BLOCK },
    [LS_TAG_H5] = { "h5", BLOCK },
    [LS_TAG_H6] = { "h6", BLOCK },
    [LS_TAG_BLOCKQUOTE] = { "blockquote", BLOCK, BLOCK },
    [LS_TAG_FIGURE] = { "div", BLOCK, BLOCK, "figure" },
    [LS_TAG_FIGCAPTION] = { "div", BLOCK, BLOCK, "caption" },
    [LS_TAG_DT] = { "div", BLOCK, BLOCK, "term" },
    [LS_TAG_DD] = { "div", BLOCK, BLOCK, "definition" },
    [LS_TAG_UL] = { "ul", BLOCK, ITEM },
    [LS_TAG_OL] = { "ol", BLOCK, ITEM },
    [LS_TAG_LI] = { "li", ITEM, BLOCK },
    [LS_TAG_TABLE] = { "table", BLOCK, ROW },
    [LS_TAG_CAPTION] = { "caption", ROW },
    [LS_TAG_TR] = { "tr", ROW, CELL },
    [LS_TAG_TH] = { "th", CELL },
    [LS_TAG_TD] = { "td", CELL, BLOCK },
    [LS_TAG_A] = { "a" },
    [LS_TAG_STRONG] = { "strong" },
    [LS_TAG_EM] = { "em" },
    [LS_TAG_CODE] = { "code" },
    [LS_TAG_DEL] = { "del" },
    [LS_TAG_SUB] = { "sub" },
    [LS_TAG_SUP] = { "sup" },
};

/* What is opened for content that stands where only these may. */
static const LsTag implied[] = { [ITEM] = LS_TAG_LI, [ROW] = LS_TAG_TR, [CELL] = LS_TAG_TD };

typedef struct {
    GString *out;
    LsTag open[MAX_NESTING + MOST_IMPLIED];
    guint depth;
    size_t table_begun;  /* the length of .out just after the last <table> */
    GHashTable *anchors; /* each name, and whether it is still to be written */
    LsPlacePicture place;
    void *data;
    bool has_formula;
} Writer;

char *ls_xhtml_address(const char *address)
{
    const char *scheme = g_uri_peek_scheme(address);
    if (!scheme || !g_strv_contains((const char *const[]){ "http", "https", "mailto", NULL }, scheme))
        return NULL;
    const char *fragment = strchr(address, '#');
    g_autoptr(GString) strict = g_string_new(NULL);
    for (const char *at = address; *at; at++) {
        bool is_fit = g_ascii_isalnum(*at) || strchr("-._~:/?@!$&'()*+,;=", *at) || at == fragment ||
                      (*at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]));
        g_string_append_printf(strict, is_fit ? "%c" : "%%%02X", (guchar)*at);
    }
    return g_uri_is_valid(strict->str, G_URI_FLAGS_ENCODED, NULL) ? g_strdup(strict->str) : NULL;
}

static char *decode(LsSpan span)
{
    g_autofree char *text = ls_entities_decode(span);
    return ls_xml_fit(text);
}

static char *attribute(const LsToken *token, LsAttr attr)
{
    return ls_token_has(token, attr) ? decode(token->values[attr]) : g_strdup("");
}

/* NULL unless @token is a place that links jump to. */
static char *anchor_name(const LsToken *token)
{
    g_autofree char *name = token->tag == LS_TAG_SPAN ? attribute(token, LS_ATTR_ID) : NULL;
    bool is_ours =
        name && g_str_has_prefix(name, ANCHOR_PREFIX) && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")];
    return is_ours ? g_steal_pointer(&name) : NULL;
}

static Sort held_here(const Writer *writer)
{
    return writer->depth > 0 ? elements[writer->open[writer->depth - 1]].holds : BLOCK;
}

static void close_to(Writer *writer, guint depth)
{
    while (writer->depth > depth)
        g_string_append_printf(writer->out, "</%s>", elements[writer->open[--writer->depth]].name);
}

/* The depth within the innermost open element that is @tag, or 0. */
static guint find_open(const Writer *writer, LsTag tag)
{
    guint depth = writer->depth;
    while (depth > 0 && writer->open[depth - 1] != tag)
        depth--;
    return depth;
}

/* Closes and opens elements until one of @sort may stand here. False if it belongs in a list or a table, and
 * none is open. */
static bool make_way(Writer *writer, Sort sort)
{
    if (sort > BLOCK) {
        guint depth = writer->depth;
        while (depth > 0 && elements[writer->open[depth - 1]].holds != sort &&
               (sort != CELL || writer->open[depth - 1] != LS_TAG_TABLE))
            depth--;
        if (depth == 0)
            return false;
        close_to(writer, depth);
    }
    while (sort == BLOCK && held_here(writer) == INLINE)
        close_to(writer, writer->depth - 1);
    while (held_here(writer) > BLOCK && held_here(writer) != sort) {
        LsTag tag = implied[held_here(writer)];
        g_string_append_printf(writer->out, "<%s>", elements[tag].name);
        writer->open[writer->depth++] = tag;
    }
    return true;
}

static GString *begin_inline(Writer *writer)
{
    make_way(writer, INLINE);
    return writer->out;
}

static void write_number(Writer *writer, const LsToken *token, LsAttr attr, const char *name)
{
    g_autofree char *text = attribute(token, attr);
    guint64 number;
    if (g_ascii_string_to_unsigned(text, 10, 1, attr == LS_ATTR_START ? G_MAXINT : MAX_SPAN, &number, NULL))
        g_string_append_printf(writer->out, " %s=\"%u\"", name, (guint)number);
}

static void write_attributes(Writer *writer, const LsToken *token)
{
    if (elements[token->tag].class)
        ls_xml_append(writer->out, " class=\"%s\"", elements[token->tag].class);
    if (ls_token_has(token, LS_ATTR_DIR))
        ls_xml_append(writer->out, " dir=\"%s\"", ls_token_says(token, LS_ATTR_DIR, "rtl") ? "rtl" : "ltr");
    if (token->tag == LS_TAG_OL)
        write_number(writer, token, LS_ATTR_START, "start");
    if (ls_tag_is_cell(token->tag)) {
        write_number(writer, token, LS_ATTR_COLSPAN, "colspan");
        write_number(writer, token, LS_ATTR_ROWSPAN, "rowspan");
    }
    if (token->tag != LS_TAG_A)
        return;
    g_autofree char *href = attribute(token, LS_ATTR_HREF);
    bool jumps = *href == '#' && g_hash_table_contains(writer->anchors, href + 1);
    g_autofree char *target = jumps ? g_strdup(href) : ls_xhtml_address(href);
    if (target)
        ls_xml_append(writer->out, " href=\"%s\"", target);
}

static bool may_open(const Writer *writer, LsTag tag)
{
    if (tag == LS_TAG_CAPTION)
        return writer->out->len == writer->table_begun;
    bool in_heading_cell = find_open(writer, LS_TAG_TH) || find_open(writer, LS_TAG_CAPTION);
    return writer->depth < MAX_NESTING && (tag != LS_TAG_A || !find_open(writer, tag)) &&
           (elements[tag].sort != BLOCK || !in_heading_cell);
}

static bool follows_tag(const GString *out)
{
    return out->len == 0 || out->str[out->len - 1] == '>';
}

static void open_element(Writer *writer, const LsToken *token)
{
    const Element *element = &elements[token->tag];
    if (!may_open(writer, token->tag) || !make_way(writer, element->sort)) {
        if (element->sort != INLINE && held_here(writer) <= BLOCK && !follows_tag(writer->out))
            g_string_append(writer->out, "<br/>");
        return;
    }
    g_string_append_printf(writer->out, "<%s", element->name);
    write_attributes(writer, token);
    g_string_append_c(writer->out, '>');
    writer->open[writer->depth++] = token->tag;
    if (token->tag == LS_TAG_TABLE)
        writer->table_begun = writer->out->len;
}

static void write_picture(Writer *writer, const LsToken *token)
{
    g_autofree char *address = attribute(token, LS_ATTR_SRC);
    g_autofree char *alt = attribute(token, LS_ATTR_ALT);
    g_autofree char *path = writer->place(address, writer->data);
    if (path)
        ls_xml_append(begin_inline(writer), "<img src=\"%s\" alt=\"%s\"/>", path, alt);
    else
        ls_xml_append(begin_inline(writer), "<span class=\"missing\">[A picture that is not kept%s%s]</span>",
                      *alt ? ": " : "", alt);
}

static void write_anchor(Writer *writer, const LsToken *token)
{
    char *name = anchor_name(token);
    if (!name)
        return;
    if (g_hash_table_lookup(writer->anchors, name))
        ls_xml_append(begin_inline(writer), "<span id=\"%s\"></span>", name);
    g_hash_table_insert(writer->anchors, name, NULL);
}

static void write_formula(Writer *writer, LsScanner *scanner, const LsToken *start)
{
    g_auto(LsFormula) formula = ls_formula_read(scanner, start);
    g_autofree char *line = ls_xml_fit(formula.line->str);
    g_autofree char *markup = ls_xml_fit(formula.markup->str);
    if (!g_str_has_prefix(markup, "<math")) {
        ls_xml_append(begin_inline(writer), "%s", line);
        return;
    }
    ls_xml_append(begin_inline(writer), "<math xmlns=\"http://www.w3.org/1998/Math/MathML\" alttext=\"%s\"",
                  line);
    g_string_append(writer->out, markup + strlen("<math"));
    writer->has_formula = true;
}

static void write_tag(Writer *writer, const LsToken *token)
{
    if (token->closes) {
        if (find_open(writer, token->tag))
            close_to(writer, find_open(writer, token->tag) - 1);
    } else if (elements[token->tag].name) {
        open_element(writer, token);
    } else if (token->tag == LS_TAG_IMG) {
        write_picture(writer, token);
    } else if (token->tag == LS_TAG_SPAN) {
        write_anchor(writer, token);
    } else if (token->tag == LS_TAG_BR || token->tag == LS_TAG_HR) {
        bool is_rule = token->tag == LS_TAG_HR && held_here(writer) == BLOCK;
        g_string_append(begin_inline(writer), is_rule ? "<hr/>" : "<br/>");
    }
}

static void write_text(Writer *writer, LsSpan span)
{
    g_autofree char *text = decode(span);
    if (held_here(writer) <= BLOCK || !ls_is_blank(text))
        ls_entities_escape(begin_inline(writer), text);
}

/* Of the scanner's own copy. */
static GHashTable *find_anchors(LsScanner scanner)
{
    GHashTable *anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LsToken token; ls_scan(&scanner, &token);) {
        char *name = token.name.length > 0 && !token.closes ? anchor_name(&token) : NULL;
        if (name)
            g_hash_table_insert(anchors, name, GINT_TO_POINTER(true));
    }
    return anchors;
}

bool ls_xhtml_append_copy(GString *out, const char *html, LsPlacePicture place, void *data)
{
    LsScanner scanner = { html, html + strlen(html) };
    g_autoptr(GHashTable) anchors = find_anchors(scanner);
    Writer writer = { out, .table_begun = G_MAXSIZE, .anchors = anchors, .place = place, .data = data };
    for (LsToken token; ls_scan(&scanner, &token);) {
        if (token.text.length > 0)
            write_text(&writer, token.text);
        if (ls_formula_starts_at(&token))
            write_formula(&writer, &scanner, &token);
        else if (token.name.length > 0)
            write_tag(&writer, &token);
    }
    close_to(&writer, 0);
    return writer.has_formula;
}
