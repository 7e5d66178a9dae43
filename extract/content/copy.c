#include "extract/content/copy.h"

#include "extract/address.h"
#include "extract/content/anchors.h"
#include "extract/content/embeds.h"
#include "extract/content/images.h"
#include "extract/content/wants.h"
#include "extract/html/entities.h"
#include "extract/text.h"

#include <stdlib.h>

enum {
    MAX_NESTING = 24,
    MAX_NUMBER = 9999,
    MOST_BLOCKS_IN_A_CELL = 3
};

/* The allow-list, with <p>, <br>, <img> and <span>, which are written where the text needs them, and the
 * MathML of html/formula.c. */
static const char *const names[LS_TAG_COUNT] = {
    [LS_TAG_H1] = "h1",       [LS_TAG_H2] = "h2",           [LS_TAG_H3] = "h3",
    [LS_TAG_H4] = "h4",       [LS_TAG_H5] = "h5",           [LS_TAG_H6] = "h6",
    [LS_TAG_UL] = "ul",       [LS_TAG_OL] = "ol",           [LS_TAG_LI] = "li",
    [LS_TAG_DL] = "dl",       [LS_TAG_DT] = "dt",           [LS_TAG_DD] = "dd",
    [LS_TAG_TABLE] = "table", [LS_TAG_CAPTION] = "caption", [LS_TAG_TR] = "tr",
    [LS_TAG_TH] = "th",       [LS_TAG_TD] = "td",           [LS_TAG_BLOCKQUOTE] = "blockquote",
    [LS_TAG_PRE] = "pre",     [LS_TAG_FIGURE] = "figure",   [LS_TAG_FIGCAPTION] = "figcaption",
    [LS_TAG_A] = "a",         [LS_TAG_STRONG] = "strong",   [LS_TAG_EM] = "em",
    [LS_TAG_CODE] = "code",   [LS_TAG_DEL] = "del",         [LS_TAG_SUB] = "sub",
    [LS_TAG_SUP] = "sup",
};

typedef struct {
    guint nodes[MAX_NESTING];
    guint count;
} Stack;

typedef struct {
    const LsOutline *outline;
    const LsTree *tree;
    const guint8 *wants;       /* from ls_wants_find() */
    const guint *anchors;      /* from ls_anchors_number() */
    const bool *right_to_left; /* for each node; NULL if the page has nothing that is */
    GUri *base;
    guint page_number; /* in the names of anchors, so that the copies of several pages can be joined */
    GString *out, *scratch;
    Stack blocks;
    /* A link may span several blocks, so inline elements are written only once there is text for them,
     * and closed at the end of each line. */
    Stack inlines;
    guint inlines_written;
    char *href; /* of the link among the inlines */
    bool in_line, in_paragraph;
} Writer;

static void write_attribute(GString *out, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    ls_entities_escape(out, value);
    g_string_append_c(out, '"');
}

static void write_number(Writer *writer, guint node, LsAttr attr, const char *name)
{
    const char *value = ls_tree_attr(writer->tree, node, attr);
    long number = value ? strtol(value, NULL, 10) : 0;
    if (number > 1 && number <= MAX_NUMBER)
        g_string_append_printf(writer->out, " %s=\"%ld\"", name, number);
}

static guint top_of(const Stack *stack)
{
    return stack->count ? stack->nodes[stack->count - 1] : 0;
}

/* Whoever shows the copy may guess its direction, so the outermost blocks always state theirs. */
static void write_direction(Writer *writer, guint node)
{
    const bool *right_to_left = writer->right_to_left;
    if (right_to_left &&
        (!writer->blocks.count || right_to_left[node] != right_to_left[top_of(&writer->blocks)]))
        write_attribute(writer->out, "dir", right_to_left[node] ? "rtl" : "ltr");
}

static char *anchor_name(const Writer *writer, guint node, const char *prefix)
{
    if (!writer->anchors || !writer->anchors[node])
        return NULL;
    return g_strdup_printf("%scopy-%x-%u", prefix, writer->page_number, writer->anchors[node]);
}

static void write_anchor(Writer *writer, guint node)
{
    g_autofree char *name = anchor_name(writer, node, "");
    if (name)
        g_string_append_printf(writer->out, "<span id=\"%s\"></span>", name);
}

static void write_start(Writer *writer, guint node)
{
    LsTag tag = writer->tree->nodes[node].tag;
    g_string_append(g_string_append_c(writer->out, '<'), names[tag]);
    if (tag == LS_TAG_A) {
        write_attribute(writer->out, "href", writer->href);
    } else if (tag == LS_TAG_OL) {
        write_number(writer, node, LS_ATTR_START, "start");
    } else if (ls_tag_is_cell(tag)) {
        write_number(writer, node, LS_ATTR_COLSPAN, "colspan");
        write_number(writer, node, LS_ATTR_ROWSPAN, "rowspan");
    }
    if (ls_tag_is_block(tag))
        write_direction(writer, node);
    g_string_append_c(writer->out, '>');
}

static void write_end(Writer *writer, guint node)
{
    g_string_append_c(
        g_string_append(g_string_append(writer->out, "</"), names[writer->tree->nodes[node].tag]), '>');
}

static LsTag innermost_block(const Writer *writer)
{
    return writer->tree->nodes[top_of(&writer->blocks)].tag;
}

static bool holds_only_text(LsTag tag)
{
    return tag == LS_TAG_PRE || ls_tag_is_heading(tag);
}

static bool needs_paragraph(const Writer *writer)
{
    LsTag tag = innermost_block(writer);
    if (holds_only_text(tag) || tag == LS_TAG_FIGURE)
        return false;
    return tag == LS_TAG_OTHER || tag == LS_TAG_BLOCKQUOTE ||
           writer->outline->branches[top_of(&writer->blocks)].blocks > 1;
}

static void begin_line(Writer *writer, guint node)
{
    if (!writer->in_line && needs_paragraph(writer)) {
        g_string_append(writer->out, "<p");
        while (writer->right_to_left && node && !ls_tag_is_block(writer->tree->nodes[node].tag))
            node = writer->tree->nodes[node].parent;
        write_direction(writer, node);
        g_string_append_c(writer->out, '>');
        writer->in_paragraph = true;
    }
    writer->in_line = true;
    while (writer->inlines_written < writer->inlines.count)
        write_start(writer, writer->inlines.nodes[writer->inlines_written++]);
}

static void end_line(Writer *writer)
{
    while (writer->inlines_written > 0)
        write_end(writer, writer->inlines.nodes[--writer->inlines_written]);
    if (writer->in_paragraph)
        g_string_append(writer->out, "</p>\n");
    writer->in_line = writer->in_paragraph = false;
}

/* Cloudflare puts "[email protected]" for anything with an "@", even in code, and leaves it to a script to
 * undo that. The first of the bytes in hexadecimal is the key to the others. */
static char *unmask_email(const char *digits)
{
    g_autoptr(GString) email = g_string_new(NULL);
    for (int i = 0, key = 0; g_ascii_isxdigit(digits[i]) && g_ascii_isxdigit(digits[i + 1]); i += 2) {
        int byte = 16 * g_ascii_xdigit_value(digits[i]) + g_ascii_xdigit_value(digits[i + 1]);
        if (i == 0)
            key = byte;
        else
            g_string_append_c(email, (char)(byte ^ key));
    }
    return ls_text_line(email->str, LS_TEXT_LINE_BYTES);
}

static void write_text(Writer *writer, guint index)
{
    const LsNode *node = &writer->tree->nodes[index];
    guint8 marks = writer->outline->page->marks[index];
    if (writer->wants[index] == LS_STARTS_BLOCK && writer->in_line) {
        bool runs_on = !writer->in_paragraph;
        end_line(writer);
        g_string_append(writer->out, runs_on ? " " : "");
    }
    if (marks & LS_NODE_STARTS_LINE && writer->in_line)
        g_string_append(writer->out, innermost_block(writer) == LS_TAG_PRE ? "\n" : "<br>");
    else if (marks & LS_NODE_SPACED && writer->in_line)
        g_string_append_c(writer->out, ' ');
    begin_line(writer, index);
    write_anchor(writer, index);
    const char *formula = ls_tree_attr(writer->tree, node->parent, LS_ATTR_FORMULA);
    if (formula) {
        g_string_append(writer->out, index == node->parent + 1 ? formula : "");
        return;
    }
    const char *masked = ls_tree_attr(writer->tree, node->parent, LS_ATTR_MASKED_EMAIL);
    g_autofree char *email = masked && index == node->parent + 1 ? unmask_email(masked) : NULL;
    if (email) {
        ls_entities_escape(writer->out, email);
        return;
    }
    ls_text_append(g_string_truncate(writer->scratch, 0), writer->tree->strings + node->start, node->length,
                   true);
    ls_entities_escape(writer->out, writer->scratch->str);
}

static void write_image(Writer *writer, guint node)
{
    g_autofree char *source = ls_image_source(writer->tree, node, writer->base);
    if (!source)
        return;
    g_autofree char *alt = ls_text_line(ls_tree_attr(writer->tree, node, LS_ATTR_ALT), LS_TEXT_LINE_BYTES);
    begin_line(writer, node);
    write_anchor(writer, node);
    g_string_append(writer->out, "<img");
    write_attribute(writer->out, "src", source);
    write_attribute(writer->out, "alt", alt ? alt : "");
    g_string_append_c(writer->out, '>');
}

static void write_embed(Writer *writer, guint node)
{
    g_autofree char *address = ls_embed_address(writer->tree, node, writer->base);
    if (!address)
        return;
    g_autofree char *label = ls_embed_label(writer->tree, node, address);
    bool runs_on = writer->in_line && !writer->in_paragraph;
    end_line(writer);
    /* Links do not nest. */
    guint inlines = writer->inlines.count;
    writer->inlines.count = 0;
    begin_line(writer, node);
    g_string_append(writer->out, runs_on ? " <a" : "<a");
    write_attribute(writer->out, "href", address);
    ls_entities_escape(g_string_append_c(writer->out, '>'), label);
    g_string_append(writer->out, writer->in_paragraph ? "</a>" : "</a> ");
    end_line(writer);
    writer->inlines.count = inlines;
}

/* As opposed to a table that lays out the page. */
static bool is_data_table(const Writer *writer, guint table)
{
    guint cells = 0;
    bool has_code = false;
    for (guint node = table + 1; node < writer->tree->nodes[table].end; node++) {
        if (writer->tree->nodes[node].tag == LS_TAG_TABLE)
            return false;
        cells += ls_tag_is_cell(writer->tree->nodes[node].tag);
        has_code |= writer->tree->nodes[node].tag == LS_TAG_PRE;
    }
    bool only_numbered_lines = has_code && writer->outline->branches[table].blocks == 1;
    return cells > 1 && !only_numbered_lines &&
           writer->outline->branches[table].blocks <= MOST_BLOCKS_IN_A_CELL * cells;
}

static bool fits(const Writer *writer, guint node)
{
    LsTag around = innermost_block(writer);
    if (holds_only_text(around) || writer->blocks.count == MAX_NESTING)
        return false;
    switch (writer->tree->nodes[node].tag) {
    case LS_TAG_TABLE:
        return is_data_table(writer, node);
    case LS_TAG_CAPTION:
    case LS_TAG_TR:
        return around == LS_TAG_TABLE;
    case LS_TAG_TH:
    case LS_TAG_TD:
        return around == LS_TAG_TR;
    default:
        return true;
    }
}

static void enter_inline(Writer *writer, guint node)
{
    LsTag tag = writer->tree->nodes[node].tag;
    for (guint i = 0; i < writer->inlines.count; i++)
        if (writer->tree->nodes[writer->inlines.nodes[i]].tag == tag)
            return;
    if (tag == LS_TAG_A) {
        if ((writer->anchors && writer->anchors[node] == LS_ANCHOR_OF_ITSELF) ||
            ls_tree_attr(writer->tree, node, LS_ATTR_MASKED_EMAIL))
            return;
        g_free(writer->href);
        writer->href = anchor_name(writer, node, "#");
        if (!writer->href)
            writer->href = ls_address_resolve(writer->base, ls_tree_attr(writer->tree, node, LS_ATTR_HREF));
        if (!writer->href)
            return;
    }
    writer->inlines.nodes[writer->inlines.count++] = node;
}

static void enter(Writer *writer, guint node)
{
    LsTag tag = writer->tree->nodes[node].tag;
    if (tag == LS_TAG_TEXT) {
        write_text(writer, node);
    } else if (tag == LS_TAG_IMG) {
        write_image(writer, node);
    } else if (tag == LS_TAG_FRAME || tag == LS_TAG_MEDIA) {
        write_embed(writer, node);
    } else if (tag == LS_TAG_BR) {
        g_string_append_c(writer->out, '\n');
    } else if (!ls_tag_is_block(tag)) {
        if (names[tag])
            enter_inline(writer, node);
    } else if (!holds_only_text(innermost_block(writer))) {
        end_line(writer);
        if (names[tag] && fits(writer, node)) {
            write_start(writer, node);
            writer->blocks.nodes[writer->blocks.count++] = node;
        }
    }
}

static void leave(Writer *writer, guint node)
{
    if (node == top_of(&writer->inlines)) {
        if (writer->inlines_written == writer->inlines.count--)
            write_end(writer, writer->inlines.nodes[--writer->inlines_written]);
    } else if (node == top_of(&writer->blocks)) {
        end_line(writer);
        write_end(writer, writer->blocks.nodes[--writer->blocks.count]);
        g_string_append_c(writer->out, '\n');
    } else if (ls_tag_is_block(writer->tree->nodes[node].tag) && !holds_only_text(innermost_block(writer))) {
        end_line(writer);
    }
}

static bool *find_directions(const LsTree *tree)
{
    if (!tree->source.has_right_to_left)
        return NULL;
    bool *right_to_left = g_new0(bool, tree->count);
    for (guint node = 0; node < tree->count; node++) {
        const char *own = ls_tree_attr(tree, node, LS_ATTR_DIR);
        bool says_so = own && g_ascii_strcasecmp(own, "rtl") == 0,
             denies = own && g_ascii_strcasecmp(own, "ltr") == 0;
        right_to_left[node] = says_so || (!denies && right_to_left[tree->nodes[node].parent]) ||
                              (node == 0 && tree->source.body_is_right_to_left);
    }
    return right_to_left;
}

static guint number_of_page(GUri *base)
{
    g_autofree char *address =
        base ? g_uri_to_string_partial(base, G_URI_HIDE_FRAGMENT | G_URI_HIDE_USERINFO) : NULL;
    return address ? g_str_hash(address) & G_MAXUINT16 : 0;
}

GString *ls_copy_html(const LsOutline *outline, const bool *kept, const char *title, GUri *base, size_t limit)
{
    const LsTree *tree = outline->page->tree;
    g_autofree guint8 *wants = ls_wants_find(outline, kept, title);
    g_autofree guint *anchors = ls_anchors_number(outline->page, wants, base);
    g_autofree bool *right_to_left = find_directions(tree);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Writer writer = { .outline = outline,
                      .tree = tree,
                      .wants = wants,
                      .anchors = anchors,
                      .right_to_left = right_to_left,
                      .base = base,
                      .page_number = anchors ? number_of_page(base) : 0,
                      .out = g_string_new(NULL),
                      .scratch = scratch };
    for (LsWalk walk = { 0 }; writer.out->len <= limit && ls_tree_walk(tree, &walk);) {
        /* An empty cell keeps the others in their columns. */
        bool is_filler = ls_tag_is_cell(tree->nodes[walk.node].tag) && innermost_block(&writer) == LS_TAG_TR;
        if (walk.leaving)
            leave(&writer, walk.node);
        else if (wants[walk.node] || is_filler)
            enter(&writer, walk.node);
        else
            walk.leaving = true;
    }
    end_line(&writer);
    g_free(writer.href);
    return writer.out;
}
