#include "extract/content/outline.h"

#include "extract/content/slots.h"

#include <math.h>

/* Dividing by the root of their number keeps many weak words from shouting down one strong one. */
static void weigh(const LsModel *model, const LsWords *words, float odds[2])
{
    int sums[2] = { 0 };
    for (guint i = 0; i < words->count; i++)
        ls_model_weigh(model, words->hashes[i], sums);
    float scale = 1 / (LS_WEIGHT_UNIT * sqrtf((float)MAX(words->count, 1)));
    odds[0] = (float)sums[0] * scale;
    odds[1] = (float)sums[1] * scale;
}

static void read_passages(LsOutline *outline, const LsModel *model)
{
    const LsHtml *page = outline->page;
    for (guint i = 0; i < page->block_count; i++) {
        const LsBlock *block = &page->blocks[i];
        LsPassage *passage = &outline->passages[i];
        ls_words_of_text(&passage->words, ls_block_text(page, block), block->length);
        float odds[2];
        weigh(model, &passage->words, odds);
        passage->odds =
            odds[passage->words.count > LS_SHORT_BLOCK_WORDS ? LS_IN_LONG_BLOCK : LS_IN_SHORT_BLOCK];
        passage->sayings = ls_cues_of_words(&passage->words);
        passage->prose_size = MAX((float)block->length - (float)block->link_bytes - 40, 0);

        LsBranch *owner = &outline->branches[block->owner];
        owner->first_block = owner->blocks++ ? owner->first_block : i;
        owner->size += (float)block->length;
        owner->link_size += (float)block->link_bytes;
        owner->prose_size += passage->prose_size;
    }
}

static guint16 add_capped(guint a, guint b)
{
    return MIN(a + b, G_MAXUINT16);
}

static void sum_upwards(LsOutline *outline)
{
    const LsTree *tree = outline->page->tree;
    for (guint node = tree->count - 1; node > 0; node--) {
        LsTag tag = tree->nodes[node].tag;
        if (tag == LS_TAG_TEXT)
            continue;
        LsBranch *branch = &outline->branches[node], *parent = &outline->branches[tree->nodes[node].parent];
        if (branch->blocks && (!parent->blocks || branch->first_block < parent->first_block))
            parent->first_block = branch->first_block;
        parent->blocks += branch->blocks;
        parent->size += branch->size;
        parent->link_size += branch->link_size;
        parent->prose_size += branch->prose_size;
        parent->images = add_capped(parent->images, branch->images + (tag == LS_TAG_IMG));
        parent->controls =
            add_capped(parent->controls, branch->controls + (tag == LS_TAG_INPUT || tag == LS_TAG_BUTTON));
        parent->headings = add_capped(parent->headings, branch->headings + ls_tag_is_heading(tag));
        parent->linked_headings = add_capped(
            parent->linked_headings,
            branch->linked_headings + (ls_tag_is_heading(tag) && 2 * branch->link_size > branch->size));
    }
}

static void inherit(LsOutline *outline, const LsModel *model, guint node)
{
    const LsTree *tree = outline->page->tree;
    guint up = tree->nodes[node].parent;
    LsBranch *branch = &outline->branches[node];
    const LsBranch *parent = &outline->branches[up];
    LsWords names;
    ls_words_of_element(&names, tree, node);
    float odds[2];
    weigh(model, &names, odds);

    /* Around most of a page, a name such as "has-sidebar" or "comments-open" only describes the layout. */
    bool is_frame = branch->prose_size > 0.8F * outline->branches[0].prose_size;
    guint32 heeded = is_frame ? (2U << LS_IN_BODY) - 1 : G_MAXUINT32;
    bool wrapped = parent->blocks == branch->blocks;
    branch->group = wrapped ? parent->group : up;
    branch->depth = parent->depth + !wrapped;
    branch->top = wrapped ? parent->top : node;
    branch->path = ls_hash_mix(parent->path, names.digest);
    branch->surroundings = parent->surroundings | (ls_cues_of_element(tree, node, &names) & heeded);
    /* The names of an element around the whole page tell no part of it from another. */
    if (branch->depth == 0)
        return;
    branch->path_odds = parent->path_odds + odds[LS_ON_ANCESTOR];
    branch->worst_odds = MIN(parent->worst_odds, odds[LS_ON_ANCESTOR]);
    branch->best_odds = MAX(parent->best_odds, odds[LS_ON_ANCESTOR]);
    branch->wrapper_odds = (wrapped ? parent->wrapper_odds : 0) + odds[LS_ON_WRAPPER];
    branch->wrapper_path_odds = (wrapped ? parent->wrapper_path_odds : 0) + odds[LS_ON_ANCESTOR];
}

static void pass_downwards(LsOutline *outline, const LsModel *model)
{
    guint count = outline->page->tree->count;
    g_auto(LsSlots) paths = ls_slots_new(count / 2);
    outline->kin_slots = paths.size;
    outline->kins = g_new0(LsKin, paths.size);
    for (guint node = 1; node < count; node++) {
        LsBranch *branch = &outline->branches[node];
        if (!branch->blocks)
            continue;
        inherit(outline, model, node);
        branch->kin = ls_slots_find(&paths, branch->path);
        LsKin *kin = &outline->kins[branch->kin];
        kin->count++;
        kin->size += branch->size;
        kin->link_size += branch->link_size;
    }
}

static void relate_passages(LsOutline *outline)
{
    const LsHtml *page = outline->page;
    g_auto(LsSlots) digests = ls_slots_new(page->block_count);
    g_autofree guint *last_groups = g_new0(guint, digests.size);
    outline->twin_counts = g_new0(guint, digests.size);
    guint heading = 0;
    for (guint i = 0; i < page->block_count; i++) {
        LsPassage *passage = &outline->passages[i];
        guint group = ls_outline_group(outline, i);
        outline->branches[group].own_prose_size += passage->prose_size;

        passage->twin = ls_slots_find(&digests, passage->words.digest);
        outline->twin_counts[passage->twin] += last_groups[passage->twin] != group + 1;
        last_groups[passage->twin] = group + 1;
        passage->earlier_twins = outline->twin_counts[passage->twin] - 1;

        if (ls_tag_is_heading(ls_block_tag(page, &page->blocks[i])))
            heading = i;
        passage->heading = heading;
    }
}

/* Finds pull quotes, summaries, and second copies for other screens. What is hidden counts as coming last. */
static void count_echoes(LsOutline *outline)
{
    enum {
        PAIR_SLOTS = 1 << 15
    };
    g_autofree guint16 *first_groups = g_new0(guint16, PAIR_SLOTS);
    for (int hidden = 0; hidden <= 1; hidden++) {
        for (guint i = 0; i < outline->page->block_count; i++) {
            if (ls_branch_is_in(&outline->branches[outline->page->blocks[i].owner], LS_IN_HIDDEN) != hidden)
                continue;
            LsPassage *passage = &outline->passages[i];
            guint16 group = ls_outline_group(outline, i) + 1;
            passage->echoes = 0;
            for (guint k = 1; k < passage->words.count; k++) {
                guint16 *first =
                    &first_groups[ls_hash_mix(passage->words.hashes[k - 1], passage->words.hashes[k]) %
                                  PAIR_SLOTS];
                *first = *first ? *first : group;
                passage->echoes += *first != group;
            }
        }
    }
}

LsOutline *ls_outline_new(const LsHtml *page, const LsModel *model)
{
    LsOutline *outline = g_new0(LsOutline, 1);
    outline->page = page;
    outline->branches = g_new0(LsBranch, page->tree->count);
    outline->passages = g_new(LsPassage, page->block_count);
    read_passages(outline, model);
    sum_upwards(outline);
    pass_downwards(outline, model);
    relate_passages(outline);
    count_echoes(outline);
    return outline;
}

void ls_outline_free(LsOutline *outline)
{
    if (!outline)
        return;
    g_free(outline->branches);
    g_free(outline->passages);
    g_free(outline->kins);
    g_free(outline->twin_counts);
    g_free(outline);
}

float *ls_outline_kept_before(const LsOutline *outline, const bool *kept)
{
    const LsHtml *page = outline->page;
    float *before = g_new0(float, page->block_count + 1);
    for (guint i = 0; i < page->block_count; i++)
        before[i + 1] = before[i] + (kept[i] ? (float)page->blocks[i].length : 0);
    return before;
}

guint *ls_outline_meeting_depths(const LsOutline *outline, guint target)
{
    const LsTree *tree = outline->page->tree;
    guint *depths = g_new0(guint, tree->count);
    for (guint node = 1; node < tree->count; node++)
        depths[node] = ls_tree_contains(tree, node, target) ? outline->branches[node].depth
                                                            : depths[tree->nodes[node].parent];
    return depths;
}
