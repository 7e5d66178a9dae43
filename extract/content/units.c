#include "extract/content/units.h"

enum {
    MOST_BLOCKS_IN_A_LIST = 1000,
    /* With more than these, a list or a table lays out the page. The first is a mean. */
    MOST_BLOCKS_IN_AN_ITEM = 4,
    MOST_BLOCKS_IN_A_CELL = 20,
};

/* Shares of a unit's text, and a chance. */
static const float some = 0.15F, nearly_all = 0.8F, conceivable = 0.06F;

/* Means over the text of a unit. */
typedef struct {
    float chance, kept;
} Verdict;

static Verdict verdict_on(const LsBody *body, const LsBranch *unit)
{
    Verdict verdict = { 0 };
    for (guint i = unit->first_block; ls_branch_holds(unit, i); i++) {
        float share = (float)body->page->blocks[i].length / unit->size;
        verdict.chance += share * body->chances[i];
        verdict.kept += body->kept[i] ? share : 0;
    }
    return verdict;
}

/* Buttons and advertisements within it are no part of it. */
static void complete(const LsBody *body, const LsBranch *unit)
{
    guint32 foreign = (LS_ADDITIONS | 1U << LS_IN_ASIDE) & ~unit->surroundings;
    for (guint i = unit->first_block; ls_branch_holds(unit, i); i++)
        body->kept[i] |= !ls_body_sets_apart(body, i, foreign);
}

static bool holds_data(const LsOutline *outline, guint table)
{
    const LsNode *nodes = outline->page->tree->nodes;
    guint rows = 0, cells = 0;
    for (guint node = table + 1; node < nodes[table].end; node++) {
        bool is_cell = ls_tag_is_cell(nodes[node].tag);
        if (nodes[node].tag == LS_TAG_TABLE ||
            (is_cell && outline->branches[node].blocks > MOST_BLOCKS_IN_A_CELL))
            return false;
        rows += nodes[node].tag == LS_TAG_TR;
        cells += is_cell;
    }
    return cells > rows && outline->branches[table].blocks <= MOST_BLOCKS_IN_AN_ITEM * cells;
}

static void judge_table(const LsBody *body, guint node)
{
    const LsBranch *table = &body->outline->branches[node];
    Verdict verdict = verdict_on(body, table);
    if (body->is_running_text) {
        bool belongs =
            ls_body_surrounds(body, table->first_block) || ls_body_announces(body, table->first_block);
        bool stays = verdict.kept > some || (belongs && verdict.chance > conceivable);
        memset(body->kept + table->first_block, stays, table->blocks);
    } else if (verdict.kept > nearly_all) {
        complete(body, table);
    }
}

static guint count_items(const LsTree *tree, guint list)
{
    guint items = 0;
    for (guint node = list + 1; node < tree->nodes[list].end; node = tree->nodes[node].end)
        items += tree->nodes[node].tag != LS_TAG_TEXT;
    return items;
}

static void judge_list(const LsBody *body, guint node)
{
    const LsBranch *list = &body->outline->branches[node];
    if (list->blocks > MOST_BLOCKS_IN_A_LIST)
        return;
    Verdict verdict = verdict_on(body, list);
    bool is_plain =
        body->is_running_text && list->blocks <= MOST_BLOCKS_IN_AN_ITEM * count_items(body->page->tree, node);
    bool is_announced = ls_body_announces(body, list->first_block) && verdict.chance > conceivable;
    if (verdict.kept > nearly_all || (is_plain && (verdict.kept > some || is_announced)))
        complete(body, list);
}

static void keep_code(const LsBody *body)
{
    for (guint i = 0; i < body->page->block_count; i++) {
        if (!body->page->blocks[i].preformatted)
            continue;
        /* Only amid the text may "comments" name a section of a manual. */
        bool is_alongside =
            ls_branch_holds(body->element, i) && !ls_body_sets_apart(body, i, 1U << LS_IN_COMMENTS);
        body->kept[i] |= ls_body_surrounds(body, i) || is_alongside || ls_body_announces(body, i);
    }
}

void ls_keep_units(const LsBody *body)
{
    keep_code(body);
    /* Inner ones come first, and count towards those around them. */
    const LsTree *tree = body->page->tree;
    for (guint node = tree->count - 1; node > 0; node--) {
        LsTag tag = tree->nodes[node].tag;
        bool is_list = tag == LS_TAG_UL || tag == LS_TAG_OL || tag == LS_TAG_DL;
        if (is_list && body->outline->branches[node].blocks)
            judge_list(body, node);
        else if (tag == LS_TAG_TABLE && body->outline->branches[node].blocks &&
                 holds_data(body->outline, node))
            judge_table(body, node);
    }
}
