#include "extract/threads/excerpt.h"

#include <string.h>

static LsNode *node_at(const LsExcerpt *excerpt, guint index)
{
    return &g_array_index(excerpt->nodes, LsNode, index);
}

static guint append(LsExcerpt *excerpt, guint parent, LsNode node, const char *text)
{
    node.parent = parent;
    node.end = excerpt->nodes->len + 1;
    if (node.tag == LS_TAG_TEXT) {
        node.start = excerpt->strings->len;
        g_string_append_len(excerpt->strings, text, node.length);
    }
    g_array_append_val(excerpt->nodes, node);
    return node.end - 1;
}

LsExcerpt *ls_excerpt_new(const LsTree *source)
{
    LsExcerpt *excerpt = g_new0(LsExcerpt, 1);
    excerpt->source = source;
    excerpt->omitted = g_new0(bool, source->count);
    excerpt->quoted = g_new0(bool, source->count);
    excerpt->nodes = g_array_new(false, false, sizeof(LsNode));
    excerpt->strings = g_string_new(NULL);
    append(excerpt, 0, source->nodes[0], NULL);
    return excerpt;
}

void ls_excerpt_free(LsExcerpt *excerpt)
{
    if (!excerpt)
        return;
    g_free(excerpt->omitted);
    g_free(excerpt->quoted);
    g_array_unref(excerpt->nodes);
    g_string_free(excerpt->strings, true);
    g_free(excerpt->page.marks);
    g_free(excerpt->page.blocks);
    g_free(excerpt->page.text);
    g_free(excerpt);
}

void ls_excerpt_add_heading(LsExcerpt *excerpt, const char *text)
{
    guint heading = append(excerpt, 0, (LsNode){ .tag = LS_TAG_H2 }, NULL);
    append(excerpt, heading, (LsNode){ .tag = LS_TAG_TEXT, .length = strlen(text) }, text);
}

void ls_excerpt_add(LsExcerpt *excerpt, guint node)
{
    const LsNode *nodes = excerpt->source->nodes;
    g_autofree guint *copies = g_new(guint, nodes[node].end - node);
    guint wrapper = append(excerpt, 0, (LsNode){ .tag = LS_TAG_DIV }, NULL);
    for (guint at = node; at < nodes[node].end;) {
        if (excerpt->omitted[at]) {
            at = nodes[at].end;
            continue;
        }
        LsNode copy = nodes[at];
        /* Without its list or row, an item or a cell is only a box. */
        if (at == node && (copy.tag == LS_TAG_LI || copy.tag == LS_TAG_DD || ls_tag_is_cell(copy.tag)))
            copy.tag = LS_TAG_DIV;
        if (excerpt->quoted[at])
            copy.tag = LS_TAG_BLOCKQUOTE;
        copies[at - node] = append(excerpt, at == node ? wrapper : copies[copy.parent - node], copy,
                                   excerpt->source->strings + copy.start);
        at++;
    }
}

const LsHtml *ls_excerpt_finish(LsExcerpt *excerpt)
{
    for (guint i = excerpt->nodes->len - 1; i > 0; i--) {
        LsNode *parent = node_at(excerpt, node_at(excerpt, i)->parent);
        parent->end = MAX(parent->end, node_at(excerpt, i)->end);
    }
    excerpt->tree = *excerpt->source;
    excerpt->tree.nodes = node_at(excerpt, 0);
    excerpt->tree.count = excerpt->nodes->len;
    excerpt->tree.strings = excerpt->strings->str;
    excerpt->page = (LsHtml){ .tree = &excerpt->tree, .truncated = excerpt->tree.source.truncated };
    ls_html_cut(&excerpt->page);
    return &excerpt->page;
}
