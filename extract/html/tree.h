/* A page's elements and text as one array in document order. A node's descendants follow it, so a loop
 * forwards meets parents first, a loop backwards meets children first, and nothing needs recursion. */
#pragma once

#include "extract/html/names.h"

typedef struct {
    guint32 parent;  /* node 0 is the root, and its own parent */
    guint32 end;     /* the first node that is not a descendant */
    guint32 start;   /* text: where it is in the strings; element: its first attribute */
    guint32 length;  /* text: its bytes; element: its attributes */
    guint32 present; /* a bit for each LsAttr that it has */
    LsTag tag;
} LsNode;

typedef struct {
    LsAttr name;
    guint32 value; /* where it is in the strings */
} LsAttribute;

typedef struct {
    LsNode *nodes;
    guint count;
    LsAttribute *attributes;
    char *strings;
    bool truncated;
} LsTree;

/* Parses what ls_trim() left. */
LsTree *ls_tree_parse(const GString *markup);
void ls_tree_free(LsTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTree, ls_tree_free)

/* The attribute's value, or NULL. */
static inline const char *ls_tree_attr(const LsTree *tree, guint node, LsAttr name)
{
    if (!(tree->nodes[node].present & (1U << name)))
        return NULL;
    const LsAttribute *attribute = &tree->attributes[tree->nodes[node].start];
    while (attribute->name != name)
        attribute++;
    return tree->strings + attribute->value;
}

static inline bool ls_tree_contains(const LsTree *tree, guint ancestor, guint node)
{
    return node >= ancestor && node < tree->nodes[ancestor].end;
}

/* The first element with @tag, or 0. */
guint ls_tree_find(const LsTree *tree, LsTag tag);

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
