#include "extract/content/review.h"

enum {
    GROUPS = 4,
    TOPIC_SLOTS = 1 << 13
};

/* Bytes of text, and how many of them are expected to be content. */
typedef struct {
    float content, size;
} Mass;

typedef struct {
    const LsOutline *outline;
    const float *chances;
    const guint *chosen;
    guint count;  /* of all blocks */
    Mass *before; /* for each block, and the end of the page */
    float *chances_before;
    Mass *kins;
    guint *previous_likely, *next_likely; /* for each block, how far off the nearest likely one is */
    guint *section_ends;
    guint core; /* the element that best matches the expected content */
    guint *core_depths;
    float typical_chance;     /* of a byte of content */
    float topic[TOPIC_SLOTS]; /* by word: in how many blocks of content it is expected */
} Review;

static Mass mass_between(const Review *review, int from, int to)
{
    Mass start = review->before[CLAMP(from, 0, (int)review->count)],
         end = review->before[CLAMP(to, 0, (int)review->count)];
    return (Mass){ end.content - start.content, end.size - start.size };
}

static Mass mass_of(const Review *review, const LsBranch *branch)
{
    return mass_between(review, (int)branch->first_block, (int)(branch->first_block + branch->blocks));
}

static void put_mass(LsRow *row, Mass mass)
{
    ls_put_share(row, mass.content, mass.size);
}

/* Leaves out the block itself, whose own chance the forest knows already. */
static void put_others(LsRow *row, Mass all, Mass own)
{
    ls_put_share(row, all.content - own.content, all.size - own.size - 0.5F);
}

static void put_neighbours(LsRow *row, const Review *review, int at)
{
    static const int reaches[] = { 1, 2, 5, 15 };
    for (size_t i = 0; i < G_N_ELEMENTS(reaches); i++) {
        put_mass(row, mass_between(review, at - reaches[i], at));
        put_mass(row, mass_between(review, at + 1, at + 1 + reaches[i]));
    }
    ls_put(row, (int)review->previous_likely[at]);
    ls_put(row, (int)review->next_likely[at]);

    float total = review->before[review->count].content;
    ls_put_share(row, review->before[at].content, total);
    ls_put_count(row, review->before[at].content);
    ls_put_count(row, total - review->before[at + 1].content);

    int heading = (int)review->outline->passages[at].heading;
    ls_put_share(row, review->chances[heading], 1);
    put_others(row, mass_between(review, heading, (int)review->section_ends[heading]),
               mass_between(review, at, at + 1));
}

static void put_groups(LsRow *row, const Review *review, guint index)
{
    const LsBranch *branches = review->outline->branches;
    float total = review->before[review->count].content;
    Mass own = mass_between(review, (int)index, (int)index + 1);
    Mass kin = review->kins[branches[review->outline->page->blocks[index].owner].kin];
    put_others(row, kin, own);
    put_mass(row, kin);
    ls_put_share(row, kin.content, total);

    const LsBranch *group = &branches[ls_outline_group(review->outline, index)];
    for (int i = 0; i < GROUPS; i++, group = &branches[group->group]) {
        Mass mass = mass_of(review, group);
        guint first = group->first_block;
        put_others(row, mass, own);
        ls_put_share(row, mass.content, total);
        ls_put_share(row, review->chances_before[first + group->blocks] - review->chances_before[first],
                     (float)group->blocks);
        put_others(row, review->kins[branches[group->top].kin], mass);
    }
}

static void put_core(LsRow *row, const Review *review, guint index)
{
    const LsBranch *branches = review->outline->branches, *core = &branches[review->core];
    guint owner = review->outline->page->blocks[index].owner;
    Mass mass = mass_of(review, core);
    ls_put(row, ls_branch_holds(core, index) ? 1 : 2 * (index > core->first_block));
    ls_put(row, (int)(core->depth - review->core_depths[owner]));
    ls_put(row, (int)(branches[owner].depth - review->core_depths[owner]));
    ls_put_odds(row, branches[owner].path_odds - core->path_odds);
    ls_put_share(row, review->chances[index], 2 * review->typical_chance);
    ls_put(row, (int)(10 * review->typical_chance));
    ls_put(row, (int)(12 * mass.content / (mass.size + 1)));
    ls_put(row, (int)g_bit_storage((gulong)review->before[review->count].content));
}

/* How much of the block's vocabulary the rest of the content uses, common words aside. */
static void put_topic(LsRow *row, const Review *review, guint index)
{
    const LsWords *words = &review->outline->passages[index].words;
    float shared = 0, common = 0;
    for (guint i = 0; i < words->count; i++) {
        float uses = review->topic[words->hashes[i] % TOPIC_SLOTS] - review->chances[index];
        shared += MIN(uses, 1);
        common += MIN(uses / 8, 1);
    }
    ls_put_share(row, shared, (float)words->count);
    ls_put_share(row, common, (float)words->count);
}

static void describe(LsRow *row, const void *data, guint place)
{
    const Review *review = data;
    guint index = review->chosen[place];
    ls_put_share(row, review->chances[index], 1);
    put_neighbours(row, review, (int)index);
    put_groups(row, review, index);
    put_core(row, review, index);
    put_topic(row, review, index);
}

static void sum_blocks(Review *review)
{
    const LsOutline *outline = review->outline;
    for (guint i = 0, distance = G_MAXUINT8; i < review->count; i++) {
        float chance = review->chances[i], size = (float)outline->page->blocks[i].length;
        review->before[i + 1] =
            (Mass){ review->before[i].content + chance * size, review->before[i].size + size };
        review->typical_chance += chance * chance * size;
        review->chances_before[i + 1] = review->chances_before[i] + chance;
        review->section_ends[outline->passages[i].heading] = i + 1;
        review->previous_likely[i] = distance;
        distance = chance > 0.5F ? 1 : distance + 1;
        for (guint k = 0; k < outline->passages[i].words.count; k++)
            review->topic[outline->passages[i].words.hashes[k] % TOPIC_SLOTS] += chance;
    }
    review->typical_chance /= review->before[review->count].content + 1;
    for (guint i = review->count, distance = G_MAXUINT8; i-- > 0;) {
        review->next_likely[i] = distance;
        distance = review->chances[i] > 0.5F ? 1 : distance + 1;
    }
}

static void sum_branches(Review *review)
{
    float total = review->before[review->count].content, best = 0;
    for (guint node = 1; node < review->outline->page->tree->count; node++) {
        const LsBranch *branch = &review->outline->branches[node];
        if (!branch->blocks)
            continue;
        Mass mass = mass_of(review, branch);
        review->kins[branch->kin].content += mass.content;
        review->kins[branch->kin].size += mass.size;
        float match = mass.content / (mass.size + total);
        if (match >= best) {
            best = match;
            review->core = node;
        }
    }
}

LsTable *ls_review(const LsOutline *outline, const LsTable *glance, const float *chances, const guint *chosen,
                   guint chosen_count)
{
    guint count = glance->rows;
    g_autofree Review *review = g_new0(Review, 1);
    review->outline = outline;
    review->chances = chances;
    review->chosen = chosen;
    review->count = count;
    g_autofree Mass *before = review->before = g_new0(Mass, count + 1);
    g_autofree float *chances_before = review->chances_before = g_new0(float, count + 1);
    g_autofree Mass *kins = review->kins = g_new0(Mass, outline->kin_slots);
    g_autofree guint *previous_likely = review->previous_likely = g_new(guint, count);
    g_autofree guint *next_likely = review->next_likely = g_new(guint, count);
    g_autofree guint *section_ends = review->section_ends = g_new0(guint, count);
    sum_blocks(review);
    sum_branches(review);
    g_autofree guint *core_depths = review->core_depths = ls_outline_meeting_depths(outline, review->core);
    LsTable *table = ls_table_select(glance, chosen, chosen_count);
    ls_table_extend(table, describe, review);
    return table;
}
