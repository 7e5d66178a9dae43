/* A page's elements and text as one array in document order. A node's descendants follow it, so a loop
 * forwards meets parents first, a loop backwards meets children first, and nothing needs recursion. */
#pragma once

#include "extract/html/trim.h"

typedef struct {
    guint32 parent;        /* node 0 is the root, and its own parent; it has the attributes of <html> */
    guint32 end;           /* the first node that is not a descendant */
    guint32 start, length; /* of a text node, in the strings */
    LsAttributeSet attributes;
    LsTag tag;
} LsNode;

typedef struct {
    LsNode *nodes;
    guint count;
    const char *strings;
    LsTrimmed source;
} LsTree;

/* @source is UTF-8, valid or not. */
LsTree *ls_tree_parse(LsSpan source);
void ls_tree_free(LsTree *tree);

/* The attribute's value, which may not be valid UTF-8, or NULL. */
static inline const char *ls_tree_attr(const LsTree *tree, guint node, LsAttr name)
{
    return ls_attributes_get(&tree->source.attributes, tree->nodes[node].attributes, name);
}

static inline bool ls_tree_contains(const LsTree *tree, guint ancestor, guint node)
{
    return node >= ancestor && node < tree->nodes[ancestor].end;
}

/* The start of the text inside @node, as one tidy line: enough for a title or a name. */
char *ls_tree_line(const LsTree *tree, guint node);

/* A walk through the tree that stops at each node twice: entering it, and leaving it. */
typedef struct {
    guint node;
    bool leaving;
} LsWalk;

/* Starts from a zeroed LsWalk, and never stops at the root. Setting `leaving` skips the rest of a node. */
static inline bool ls_tree_walk(const LsTree *tree, LsWalk *walk)
{
    const LsNode *node = &tree->nodes[walk->node];
    if (!walk->leaving && node->end > walk->node + 1)
        walk->node++;
    else if (!walk->leaving)
        walk->leaving = true;
    else if (node->end < tree->nodes[node->parent].end)
        *walk = (LsWalk){ node->end, false };
    else
        walk->node = node->parent;
    return walk->node != 0;
}
