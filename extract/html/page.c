#include "extract/html/page.h"

#include "extract/charset.h"
#include "extract/html/formula.h"
#include "extract/html/unseen.h"
#include "extract/text.h"

#include <string.h>

enum {
    MAX_BLOCKS = 40 * 1000,
    SHORTEST_WORD = 4,
    DEEPEST_INDENT = 200,
    LONGEST_SCRIPT = 16, /* bytes of an exponent, an index or the mark of a note */
};

typedef struct {
    LsHtml *page;
    GArray *blocks;
    GString *text;
    LsBlock block;            /* the one being gathered; it has no text while `first` is 0 */
    GArray *containers;       /* the open block-level elements */
    guint open[LS_TAG_COUNT]; /* how many of each element are open */
    guint closed_since_text;
    size_t script_start; /* in the text, of the open <sup> or <sub> */
    guint signature_end; /* the node after the last signature of a function that was met */
    bool link_is_counted;
    guint8 pending; /* LsNodeMarks for the next text */
} Cutter;

static guint common_ancestor(const LsTree *tree, guint first, guint last)
{
    guint node = tree->nodes[first].parent;
    while (!ls_tree_contains(tree, node, last))
        node = tree->nodes[node].parent;
    return node;
}

static void end_block(Cutter *cutter)
{
    LsBlock *block = &cutter->block;
    if (block->first) {
        ls_text_chomp(cutter->text, block->start);
        block->length = cutter->text->len - block->start;
        block->words = ls_text_count_words(cutter->text->str + block->start, block->length);
        block->container = g_array_index(cutter->containers, guint, cutter->containers->len - 1);
        block->owner = common_ancestor(cutter->page->tree, block->first, block->last);
        g_array_append_vals(cutter->blocks, block, 1);
        g_string_append_c(cutter->text, '\n');
    } else {
        g_string_truncate(cutter->text, block->start);
    }
    *block = (LsBlock){ .start = cutter->text->len };
    cutter->link_is_counted = false;
    cutter->pending = 0;
}

static bool is_blank(const char *text)
{
    return text[strspn(text, " \t\n")] == '\0';
}

/* Whether no one would put a space between the end of @text and @next, as in "json.dump(obj, indent=2)". */
static bool clings(const GString *text, char next)
{
    char last = text->len ? text->str[text->len - 1] : ' ';
    return strchr("([_", last) || strchr(".,;:)]", next) || (last == '.' && g_ascii_islower(next));
}

static void add_text(Cutter *cutter, guint index)
{
    const LsTree *tree = cutter->page->tree;
    LsBlock *block = &cutter->block;
    if (cutter->pending & LS_NODE_SPACED && clings(cutter->text, tree->strings[tree->nodes[index].start]))
        cutter->pending &= ~LS_NODE_SPACED;
    if (cutter->pending & LS_NODE_SPACED)
        ls_text_append(cutter->text, " ", 1, false);
    cutter->page->marks[index] = cutter->pending;
    cutter->pending = 0;
    cutter->closed_since_text = 0;

    size_t before = cutter->text->len;
    block->preformatted = cutter->open[LS_TAG_PRE] > 0;
    ls_text_append(cutter->text, tree->strings + tree->nodes[index].start, tree->nodes[index].length,
                   block->preformatted);
    if (is_blank(cutter->text->str + before))
        return;

    size_t added = cutter->text->len - before;
    block->first = block->first ? block->first : index;
    block->last = index;
    block->link_bytes += cutter->open[LS_TAG_A] ? added : 0;
    block->strong_bytes += cutter->open[LS_TAG_STRONG] ? added : 0;
    block->em_bytes += cutter->open[LS_TAG_EM] || cutter->open[LS_TAG_SMALL] ? added : 0;
    block->code_bytes += cutter->open[LS_TAG_CODE] ? added : 0;
    block->links += cutter->open[LS_TAG_A] && !cutter->link_is_counted;
    cutter->link_is_counted = cutter->open[LS_TAG_A] > 0;
}

/* Two line breaks in a row are how some pages end a paragraph. */
static void break_line(Cutter *cutter)
{
    GString *text = cutter->text;
    if (!cutter->block.first)
        return;
    cutter->pending = LS_NODE_STARTS_LINE;
    if (cutter->open[LS_TAG_PRE]) {
        g_string_append_c(text, '\n');
    } else if (text->str[text->len - 1] == '\n') {
        end_block(cutter);
    } else {
        ls_text_chomp(text, cutter->block.start);
        g_string_append_c(text, '\n');
    }
}

static bool is_ordinal_ending(const char *text)
{
    static const char *const endings[] = { "st",  "nd", "rd", "th", "e",  "er", "re",
                                           "ème", "o",  "a",  "tm", "sm", NULL };
    g_autofree char *word = g_ascii_strdown(text, (gssize)strcspn(text, ".,:; "));
    return g_strv_contains(endings, word);
}

static bool is_linked(const Cutter *cutter, guint index)
{
    const LsNode *nodes = cutter->page->tree->nodes;
    for (guint node = index; node < MIN(nodes[index].end, index + 4); node++)
        if (nodes[node].tag == LS_TAG_A)
            return true;
    return cutter->open[LS_TAG_A] && nodes[nodes[index].parent].tag == LS_TAG_A &&
           nodes[index].parent + 1 == index;
}

/* As opposed to a symbol or a unit. What is raised after it marks a note, and search would take the two for
 * one word. */
static bool ends_in_word(const GString *text)
{
    size_t letters = 0;
    while (letters < MIN(text->len, SHORTEST_WORD) && g_ascii_isalpha(text->str[text->len - 1 - letters]))
        letters++;
    return letters == SHORTEST_WORD;
}

/* Plain text has no raised or lowered letters, and without them 10³ would read 103. "CO2" and "1st" are
 * left as people type them. */
static void end_script(Cutter *cutter, guint index)
{
    GString *text = cutter->text;
    size_t start = cutter->script_start;
    if (start <= cutter->block.start || start >= text->len || text->len - start > LONGEST_SCRIPT ||
        cutter->open[LS_TAG_SUP] || cutter->open[LS_TAG_SUB])
        return;
    bool raised = cutter->page->tree->nodes[index].tag == LS_TAG_SUP;
    bool has_space = g_ascii_isspace(text->str[text->len - 1]);
    g_autofree char *script = g_strchomp(g_strdup(text->str + start));
    gunichar first = g_utf8_get_char(script);
    if ((!g_unichar_isalnum(first) && !g_utf8_strchr("+-−–", -1, first)) || !first ||
        is_ordinal_ending(script) ||
        (!raised && g_ascii_isalpha(text->str[start - 1]) && g_unichar_isdigit(first)))
        return;
    g_string_truncate(text, start);
    if (raised && is_linked(cutter, index))
        g_string_append_printf(text, "[%s]", script);
    else
        ls_formula_append_script(g_string_append(text, raised && ends_in_word(text) ? " " : ""), script,
                                 raised);
    g_string_append(text, has_space ? " " : "");
}

/* Some highlighters leave it to a style sheet to put each of these on its own line. */
static bool is_line_of_code(const LsTree *tree, guint index)
{
    const LsNode *node = &tree->nodes[index];
    const char *class = ls_tree_attr(tree, index, LS_ATTR_CLASS);
    if (node->tag == LS_TAG_CODE && tree->nodes[node->parent].tag == LS_TAG_PRE)
        return tree->nodes[index - 1].parent != node->parent &&
               tree->nodes[node->parent + 1].tag == LS_TAG_CODE;
    return class && strstr(class, "line") &&
           (ls_class_has(class, "line") || ls_class_has(class, "code-line") ||
            ls_class_has(class, "token-line"));
}

static void start_line_of_code(Cutter *cutter)
{
    const GString *text = cutter->text;
    size_t end = text->len;
    while (end > 0 && text->len - end < DEEPEST_INDENT && strchr(" \t", text->str[end - 1]))
        end--;
    if (cutter->block.first && text->str[end - 1] != '\n')
        break_line(cutter);
}

/* Style sheets set neighbours such as <a>One</a><a>Two</a> apart; plain spans often split one word. */
static bool stands_apart(const Cutter *cutter, guint index)
{
    const LsTree *tree = cutter->page->tree;
    LsTag tag = tree->nodes[index].tag;
    if (!cutter->closed_since_text || cutter->open[LS_TAG_PRE] || cutter->open[LS_TAG_CODE] ||
        cutter->text->len < cutter->block.start + 2 || index < cutter->signature_end || tag == LS_TAG_SUP ||
        tag == LS_TAG_SUB || cutter->open[LS_TAG_SUP])
        return false;
    return tag == LS_TAG_A || tag == LS_TAG_TIME || tag == LS_TAG_SMALL ||
           ls_tree_attr(tree, index, LS_ATTR_CLASS);
}

static bool cuts_blocks(const Cutter *cutter, LsTag tag)
{
    return ls_tag_is_block(tag) && cutter->open[LS_TAG_PRE] == 0;
}

static void enter(Cutter *cutter, guint index)
{
    LsTag tag = cutter->page->tree->nodes[index].tag;
    if (tag == LS_TAG_TEXT) {
        add_text(cutter, index);
    } else if (tag == LS_TAG_BR) {
        break_line(cutter);
        if (cutter->open[LS_TAG_PRE])
            cutter->pending = 0; /* in code, the copy has each <br> itself */
    } else if (cutter->open[LS_TAG_PRE] && is_line_of_code(cutter->page->tree, index)) {
        start_line_of_code(cutter);
    } else if (cuts_blocks(cutter, tag)) {
        end_block(cutter);
        g_array_append_val(cutter->containers, index);
    } else if (stands_apart(cutter, index)) {
        cutter->pending |= LS_NODE_SPACED;
    }
    if (tag == LS_TAG_SUP || tag == LS_TAG_SUB)
        cutter->script_start = cutter->text->len;
    else if (tag == LS_TAG_PRE && !cutter->open[LS_TAG_PRE])
        ls_mark_counted_lines(cutter->page->tree, index, cutter->page->marks, LS_NODE_UNSEEN);
    else if (tag == LS_TAG_DT && ls_class_has(ls_tree_attr(cutter->page->tree, index, LS_ATTR_CLASS), "sig"))
        cutter->signature_end = cutter->page->tree->nodes[index].end;
    cutter->open[tag]++;
}

static void leave(Cutter *cutter, guint index)
{
    LsTag tag = cutter->page->tree->nodes[index].tag;
    cutter->open[tag]--;
    cutter->closed_since_text += tag != LS_TAG_TEXT;
    if (cuts_blocks(cutter, tag)) {
        end_block(cutter);
        g_array_set_size(cutter->containers, cutter->containers->len - 1);
    } else if (ls_tag_is_block(tag)) {
        if (cutter->block.first && cutter->text->str[cutter->text->len - 1] != '\n')
            break_line(cutter); /* highlighters put each line of code in a <div> */
    } else if (tag == LS_TAG_SUP || tag == LS_TAG_SUB) {
        end_script(cutter, index);
    } else if (tag == LS_TAG_A) {
        cutter->link_is_counted = false;
    }
}

void ls_html_cut(LsHtml *page)
{
    g_autoptr(GArray) containers = g_array_new(false, true, sizeof(guint));
    Cutter cutter = {
        .page = page,
        .blocks = g_array_sized_new(false, false, sizeof(LsBlock), page->tree->count / 4),
        .text = g_string_sized_new(page->tree->source.text->len + page->tree->count),
        .containers = g_array_set_size(containers, 1),
    };
    page->marks = g_new0(guint8, page->tree->count);
    for (LsWalk walk = { 0 }; ls_tree_walk(page->tree, &walk) && cutter.blocks->len < MAX_BLOCKS;) {
        if (walk.leaving) {
            leave(&cutter, walk.node);
        } else if (page->marks[walk.node] & LS_NODE_UNSEEN ||
                   ls_is_unseen(page->tree, walk.node, cutter.open[LS_TAG_PRE])) {
            memset(page->marks + walk.node, LS_NODE_UNSEEN, page->tree->nodes[walk.node].end - walk.node);
            walk.leaving = true;
        } else {
            enter(&cutter, walk.node);
        }
    }
    end_block(&cutter);
    page->truncated |= cutter.blocks->len >= MAX_BLOCKS;
    page->block_count = cutter.blocks->len;
    page->blocks = (LsBlock *)g_array_free(cutter.blocks, false);
    page->text = g_string_free(cutter.text, false);
}

LsHtml *ls_html_parse(const LsDocument *document)
{
    g_autoptr(GBytes) source = ls_charset_decode(document, true);
    LsHtml *page = g_new0(LsHtml, 1);
    page->tree = ls_tree_parse((LsSpan){ g_bytes_get_data(source, NULL), g_bytes_get_size(source) });
    page->truncated = page->tree->source.truncated;
    ls_html_cut(page);
    return page;
}

void ls_html_free(LsHtml *page)
{
    if (!page)
        return;
    ls_tree_free(page->tree);
    g_free(page->marks);
    g_free(page->blocks);
    g_free(page->text);
    g_free(page);
}

const char *ls_block_href(const LsHtml *page, const LsBlock *block)
{
    enum {
        MOST_STEPS = 6
    };
    guint node = block->first;
    for (int i = 0; i < MOST_STEPS && page->tree->nodes[node].tag != LS_TAG_A; i++)
        node = page->tree->nodes[node].parent;
    return ls_tree_attr(page->tree, node, LS_ATTR_HREF);
}
