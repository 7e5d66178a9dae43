/* A page measured for the model: what each block says, and what each element holds and is called. */
#pragma once

#include "extract/content/cues.h"
#include "extract/html/page.h"
#include "extract/model/model.h"

/* The two weights that the lexicon has for a word of text, and for a word that names an element. */
enum {
    LS_IN_SHORT_BLOCK,
    LS_IN_LONG_BLOCK
};
enum {
    LS_ON_ANCESTOR,
    LS_ON_WRAPPER
};

enum {
    LS_SHORT_BLOCK_WORDS = 10
};

/* An element, with sums over all that it holds. Sizes are in bytes of text. */
typedef struct {
    guint first_block, blocks;
    float size, link_size, prose_size;
    float own_prose_size; /* in the blocks that have it as their group */
    guint16 images, controls, headings, linked_headings;
    guint group;          /* the nearest ancestor with more blocks; those in between only wrap this element */
    guint depth;          /* in groups */
    guint kin;            /* shared by the elements reached by the same path of tags and classes */
    guint32 path;         /* the hash of that path */
    guint top;            /* the outermost wrapper */
    guint32 surroundings; /* a bit for each LsSurrounding */
    /* What the lexicon makes of names, as log-odds. */
    float path_odds;                       /* of it and all its ancestors */
    float worst_odds, best_odds;           /* of a single one of those */
    float wrapper_odds, wrapper_path_odds; /* of it and its wrappers, by each of the two weights */
} LsBranch;

/* Sums over the elements of one kin. */
typedef struct {
    guint count;
    float size, link_size;
} LsKin;

typedef struct {
    LsWords words;
    float odds;          /* what the lexicon makes of them */
    float prose_size;    /* its size, as far as it looks like running text */
    guint32 sayings;     /* a bit for each LsSaying */
    guint twin;          /* shared by the blocks with the same words */
    guint earlier_twins; /* in other groups: a repeat in place is the author's, not the layout's */
    guint echoes;        /* how many of its pairs of words another group has shown already */
    guint heading;       /* the block that heads its section, or 0 */
} LsPassage;

typedef struct {
    const LsHtml *page;
    LsBranch *branches;  /* for each node */
    LsPassage *passages; /* for each block */
    LsKin *kins;
    guint kin_slots;
    guint *twin_counts;
} LsOutline;

LsOutline *ls_outline_new(const LsHtml *page, const LsModel *model);
void ls_outline_free(LsOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsOutline, ls_outline_free)

/* For each block and the end of the page, the size of what is @kept before it. (transfer full) */
float *ls_outline_kept_before(const LsOutline *outline, const bool *kept);

/* For each node, the depth of the innermost element that holds both it and @target. (transfer full) */
guint *ls_outline_meeting_depths(const LsOutline *outline, guint target);

static inline bool ls_branch_is_in(const LsBranch *branch, LsSurrounding surrounding)
{
    return branch->surroundings & (1U << surrounding);
}

/* Whether block @index is in any of @surroundings, a set of bits. */
static inline bool ls_outline_is_in(const LsOutline *outline, guint index, guint32 surroundings)
{
    return outline->branches[outline->page->blocks[index].owner].surroundings & surroundings;
}

static inline bool ls_branch_holds(const LsBranch *branch, guint block)
{
    return block - branch->first_block < branch->blocks;
}

/* The innermost element that holds block @index and at least one other. */
static inline guint ls_outline_group(const LsOutline *outline, guint index)
{
    guint owner = outline->page->blocks[index].owner;
    return outline->branches[owner].blocks > 1 ? owner : outline->branches[owner].group;
}
