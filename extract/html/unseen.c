#include "extract/html/unseen.h"

#include "extract/text.h"

#include <string.h>

enum {
    MOST_NODES_IN_A_PHRASE = 64,
    MOST_WRAPPERS = 4,
};

/* The first text node, if it is near the start of @node; else 0. */
static guint first_leaf(const LsTree *tree, guint node)
{
    for (guint at = node; at < MIN(tree->nodes[node].end, node + MOST_WRAPPERS); at++)
        if (tree->nodes[at].tag == LS_TAG_TEXT)
            return at;
    return 0;
}

static bool wraps_formula(const LsTree *tree, guint node)
{
    for (guint at = node; at < MIN(tree->nodes[node].end, node + MOST_WRAPPERS); at++)
        if (ls_tree_attr(tree, at, LS_ATTR_FORMULA))
            return tree->nodes[node].end <= tree->nodes[at].end + 1;
    return false;
}

/* Typesetters give a formula twice: as MathML, and beside it as a picture or as letters placed one by one. */
static bool draws_formula(const LsTree *tree, guint node)
{
    if (!tree->source.has_formulas)
        return false;
    const char *class = ls_tree_attr(tree, node, LS_ATTR_CLASS);
    if (class && strstr(class, "MathJax_Preview"))
        return true;
    if (!ls_tree_attr(tree, node, LS_ATTR_ARIA_HIDDEN) || wraps_formula(tree, node))
        return false;
    guint parent = tree->nodes[node].parent, next = tree->nodes[node].end;
    guint first = parent + 1 + (tree->nodes[parent + 1].tag == LS_TAG_TEXT);
    return (first < node && wraps_formula(tree, first)) ||
           (ls_tree_contains(tree, parent, next) && wraps_formula(tree, next));
}

static bool numbers_lines(const LsTree *tree, guint node, const char *class, bool in_pre)
{
    static const char *const names[] = { "lineno", "linenum", "line-num", "line_num",   "lineNum",
                                         "LineNr", "line-no", "ln-num",   "crayon-num", NULL };
    const LsNode *text = &tree->nodes[first_leaf(tree, node)];
    if (!text->length || !strchr("0123456789 \n", tree->strings[text->start]))
        return false;
    if (!ls_text_has_any(class, names) && !(in_pre && ls_class_has(class, "select-none")) &&
        !ls_class_has(class, "ln") && !ls_class_has(class, "lnt") && !ls_class_has(class, "gutter"))
        return false;
    /* On the code itself, such a name asks a script to add the numbers. */
    LsTag tag = tree->nodes[node].tag;
    if ((tag == LS_TAG_PRE || tag == LS_TAG_CODE) &&
        !ls_tag_is_cell(tree->nodes[tree->nodes[node].parent].tag))
        return false;
    for (; text < &tree->nodes[tree->nodes[node].end]; text++)
        for (guint i = 0; i < text->length; i++)
            if (!strchr("0123456789 \t\n.:|", tree->strings[text->start + i]))
                return false;
    return true;
}

/* The element that opens @line and holds only @number, with no bare text after it; else 0. */
static guint number_of_line(const LsTree *tree, guint line, guint number)
{
    const LsNode *nodes = tree->nodes;
    if (nodes[line].end < line + 3 || nodes[line + 1].end != line + 3 || nodes[line + 2].tag != LS_TAG_TEXT ||
        (nodes[line].end > line + 3 && nodes[line + 3].tag == LS_TAG_TEXT))
        return 0;
    char digits[sizeof "4294967295"];
    guint length = g_snprintf(digits, sizeof digits, "%u", number);
    const LsNode *text = &nodes[line + 2];
    return text->length == length && memcmp(tree->strings + text->start, digits, length) == 0 ? line + 1 : 0;
}

/* Whether @first and the elements after it start with 1, 2, 3 and so on. Data that does has a space or a
 * sign after its numbers. */
static bool are_counted_lines(const LsTree *tree, guint first)
{
    const LsNode *nodes = tree->nodes;
    guint code = number_of_line(tree, first, 1) ? first + 3 : nodes[first].end, count = 0;
    while (code < nodes[first].end && nodes[code].tag != LS_TAG_TEXT)
        code++;
    if (code == nodes[first].end || strchr(" \t\n.,:;|)", tree->strings[nodes[code].start]))
        return false;
    for (guint line = first; line < nodes[nodes[first].parent].end; line = nodes[line].end)
        if (nodes[line].tag != LS_TAG_TEXT && !number_of_line(tree, line, ++count))
            return false;
    return count > 1;
}

void ls_mark_counted_lines(const LsTree *tree, guint pre, guint8 *marks, guint8 mark)
{
    const LsNode *nodes = tree->nodes;
    guint text = pre;
    while (text < MIN(nodes[pre].end - 1, pre + 2 * MOST_WRAPPERS) && nodes[text].tag != LS_TAG_TEXT)
        text++;
    if (text < pre + 3 || !are_counted_lines(tree, text - 2))
        return;
    for (guint line = text - 2; line < nodes[nodes[text - 2].parent].end; line = nodes[line].end)
        if (nodes[line].tag != LS_TAG_TEXT)
            marks[line + 1] = mark;
}

/* The "#" or "¶" that links to the heading that it follows. */
static bool is_heading_sign(const LsTree *tree, guint index)
{
    const LsNode *text = &tree->nodes[index + 1];
    const char *href = ls_tree_attr(tree, index, LS_ATTR_HREF);
    if (!href || *href != '#' || tree->nodes[index].end != index + 2 || text->tag != LS_TAG_TEXT)
        return false;
    const char *sign = tree->strings + text->start;
    return g_utf8_next_char(sign) == sign + text->length && g_utf8_strchr("#¶§🔗", -1, g_utf8_get_char(sign));
}

static bool hides(const char *class)
{
    static const char *const names[] = { "sr-only", "screen-reader", "mw-editsection", NULL };
    /* "hidden md:inline" and "d-none d-md-inline" are shown on all but the smallest screens. */
    if (strstr(class, "hidden") && (strstr(class, "visually-hidden") || strstr(class, "visuallyhidden") ||
                                    (ls_class_has(class, "hidden") && !strchr(class, ':'))))
        return true;
    return ls_text_has_any(class, names) ||
           (ls_class_has(class, "d-none") && !strstr(class, "-inline") && !strstr(class, "-block"));
}

/* A note that unfolds at a click is the author's, and may stand nowhere else. */
static bool is_note(const char *class)
{
    return class && (strstr(class, "footnote") || strstr(class, "sidenote")) && !strstr(class, "tooltip");
}

/* The words that call a card up are often named like it, but they come first in what wraps the two. */
static bool is_hover_card(const LsTree *tree, guint node, const char *class)
{
    static const char *const names[] = { "tooltip",   "rollover",   "popover", "popup",
                                         "hovercard", "hover-card", NULL };
    if (g_strcmp0(ls_tree_attr(tree, node, LS_ATTR_ROLE), "tooltip") == 0)
        return true;
    guint parent = tree->nodes[node].parent;
    if (node == parent + 1 || ls_tag_is_block(tree->nodes[parent].tag))
        return false;
    const LsNode *words = &tree->nodes[first_leaf(tree, parent)];
    return words < &tree->nodes[node] && words->length > 1 && ls_text_has_any(class, names) &&
           ls_text_has_any(ls_tree_attr(tree, parent, LS_ATTR_CLASS), names);
}

static bool is_phrase(const LsTree *tree, guint node)
{
    if (tree->nodes[node].end > node + MOST_NODES_IN_A_PHRASE)
        return false;
    for (guint at = node + MOST_WRAPPERS; at < tree->nodes[node].end; at++)
        if (ls_tag_is_block(tree->nodes[at].tag))
            return false;
    return tree->nodes[node].end <= node + MOST_WRAPPERS || !ls_tag_is_block(tree->nodes[node + 1].tag);
}

static bool is_shown_paragraph(const LsTree *tree, guint node, guint parent)
{
    return ls_tree_contains(tree, parent, node) && tree->nodes[node].parent == parent &&
           tree->nodes[node].tag == LS_TAG_P && !ls_tree_attr(tree, node, LS_ATTR_HIDDEN);
}

/* Other hidden blocks are left to the model: tabs and folded answers are content. */
static bool is_withdrawn_paragraph(const LsTree *tree, guint node)
{
    if (tree->nodes[node].tag != LS_TAG_P || !ls_tree_attr(tree, node, LS_ATTR_HIDDEN))
        return false;
    guint parent = tree->nodes[node].parent, previous = node - 1;
    while (previous != parent && tree->nodes[previous].parent != parent)
        previous = tree->nodes[previous].parent;
    return is_shown_paragraph(tree, previous, parent) &&
           is_shown_paragraph(tree, tree->nodes[node].end, parent);
}

bool ls_is_unseen(const LsTree *tree, guint node, bool in_pre)
{
    LsTag tag = tree->nodes[node].tag;
    if (tag == LS_TAG_TITLE || tag == LS_TAG_MEDIA || (tag == LS_TAG_BUTTON && in_pre))
        return true;
    if (!tree->nodes[node].attributes.present)
        return false;
    const char *class = ls_tree_attr(tree, node, LS_ATTR_CLASS);
    if ((class && numbers_lines(tree, node, class, in_pre)) || draws_formula(tree, node))
        return true;
    if (ls_tag_is_block(tag))
        return is_withdrawn_paragraph(tree, node);
    bool is_hidden = (ls_tree_attr(tree, node, LS_ATTR_HIDDEN) && !is_note(class)) ||
                     is_heading_sign(tree, node) || (class && tag != LS_TAG_IMG && hides(class)) ||
                     is_hover_card(tree, node, class);
    return is_hidden && is_phrase(tree, node) && !wraps_formula(tree, node);
}
