#include "extract/html/tree.h"

#include "extract/text.h"

#include <libxml/HTMLparser.h>
#include <string.h>

enum {
    /* Without these libxml2 would be quadratic: it searches all open elements for each end tag, and its table
     * of tag names stops growing. */
    MAX_DEPTH = 400,
    MAX_TAG_NAMES = 4000,
    LINE_NODES = 200,
};

typedef struct {
    LsTree *tree;
    htmlParserCtxt *parser;
    guint node_room;
    guint start_tags_met, texts_met;
    guint open; /* the innermost open element */
    guint depth;
    const char *unread, *end;
} Builder;

static LsNode *add_node(Builder *builder, LsTag tag, guint start)
{
    LsTree *tree = builder->tree;
    if (tree->count == builder->node_room) {
        builder->node_room = MAX(2 * builder->node_room, 2 * tree->source.start_tags->len + 8);
        tree->nodes = g_renew(LsNode, tree->nodes, builder->node_room);
    }
    LsNode *node = &tree->nodes[tree->count++];
    *node = (LsNode){ .parent = builder->open, .end = tree->count, .start = start, .tag = tag };
    return node;
}

static Builder *builder_of(void *parser)
{
    return ((htmlParserCtxt *)parser)->_private;
}

/* The parser reports every start tag, in order. An element that it only infers has no attributes. */
static void open_element(Builder *builder, LsTag tag)
{
    LsNode *node = add_node(builder, tag, 0);
    const GArray *start_tags = builder->tree->source.start_tags;
    const LsStartTag *expected = &g_array_index(start_tags, LsStartTag, builder->start_tags_met);
    if (builder->start_tags_met < start_tags->len && expected->tag == node->tag) {
        node->attributes = expected->attributes;
        builder->start_tags_met++;
    }
    builder->open = builder->tree->count - 1;
    builder->depth++;
}

static void on_start(void *parser, const xmlChar *name, const xmlChar **attributes)
{
    open_element(builder_of(parser), ls_tag_find((const char *)name, strlen((const char *)name)));
}

static void open_phrase(Builder *builder)
{
    const GArray *start_tags = builder->tree->source.start_tags;
    open_element(builder, builder->start_tags_met < start_tags->len
                              ? g_array_index(start_tags, LsStartTag, builder->start_tags_met).tag
                              : LS_TAG_SPAN);
}

static void close_element(Builder *builder)
{
    LsNode *node = &builder->tree->nodes[builder->open];
    node->end = builder->tree->count;
    builder->open = node->parent;
    builder->depth -= builder->depth > 0;
}

static void on_end(void *parser, const xmlChar *name)
{
    close_element(builder_of(parser));
}

static void add_text(Builder *builder)
{
    const GArray *ends = builder->tree->source.text_ends;
    guint index = builder->texts_met++;
    if (index >= ends->len)
        return;
    LsNode *node = &builder->tree->nodes[builder->tree->count - 1];
    if (node->tag != LS_TAG_TEXT || node->parent != builder->open)
        node = add_node(builder, LS_TAG_TEXT, index ? g_array_index(ends, guint32, index - 1) : 0);
    node->length = g_array_index(ends, guint32, index) - node->start;
}

static void on_text(void *parser, const xmlChar *signs, int length)
{
    Builder *builder = builder_of(parser);
    for (int i = 0; i < length; i++) {
        if (signs[i] == LS_NEXT_TEXT)
            add_text(builder);
        else if (signs[i] == LS_NEXT_PHRASE)
            open_phrase(builder);
        else if (signs[i] == LS_PHRASE_END)
            close_element(builder);
    }
}

/* Past a limit, the input ends for this parser at the next tag. */
static int on_read(void *data, char *buffer, int room)
{
    Builder *builder = data;
    size_t length = MIN(room, builder->end - builder->unread);
    bool is_spent = builder->depth > MAX_DEPTH || xmlDictSize(builder->parser->dict) > MAX_TAG_NAMES;
    const char *tag = is_spent ? memchr(builder->unread, '<', length) : NULL;
    if (tag)
        length = tag - builder->unread;
    memcpy(buffer, builder->unread, length);
    builder->unread += length;
    return (int)length;
}

static void parse_some(Builder *builder)
{
    htmlParserCtxt *parser = htmlNewParserCtxt();
    if (!parser)
        g_error("out of memory");
    *parser->sax = (htmlSAXHandler){
        .startElement = on_start,
        .endElement = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
    };
    parser->_private = builder;
    builder->parser = parser;
    htmlCtxtReadIO(parser, on_read, NULL, builder, NULL, "UTF-8",
                   HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC |
                       XML_PARSE_HUGE);
    htmlFreeParserCtxt(parser);
    while (builder->open != 0)
        close_element(builder);
}

LsTree *ls_tree_parse(LsSpan source)
{
    LsTree *tree = g_new0(LsTree, 1);
    tree->source = ls_trim(source);
    const GString *markup = tree->source.markup;
    Builder builder = {
        .tree = tree,
        .unread = markup->str,
        .end = markup->str + markup->len,
    };
    add_node(&builder, LS_TAG_OTHER, 0)->attributes = tree->source.root;
    /* Where one parser has reached a limit, a new one takes up the rest from the top, and no text is lost. */
    while (builder.unread < builder.end)
        parse_some(&builder);

    tree->nodes[0].end = tree->count;
    tree->strings = tree->source.text->str;
    return tree;
}

void ls_tree_free(LsTree *tree)
{
    if (!tree)
        return;
    g_free(tree->nodes);
    ls_trimmed_clear(&tree->source);
    g_free(tree);
}

char *ls_tree_line(const LsTree *tree, guint node)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint end = MIN(tree->nodes[node].end, node + LINE_NODES);
    for (const LsNode *at = &tree->nodes[node]; at < &tree->nodes[end] && text->len < LS_TEXT_LINE_BYTES;
         at++) {
        if (at->tag == LS_TAG_TEXT)
            g_string_append_len(text, tree->strings + at->start, MIN(at->length, 2 * LS_TEXT_LINE_BYTES));
        else if (at->tag == LS_TAG_BR || ls_tag_is_block(at->tag))
            g_string_append_c(text, ' ');
    }
    return ls_text_line(text->str, LS_TEXT_LINE_BYTES);
}
