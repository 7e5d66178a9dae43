#include "extract/content/glance.h"

enum {
    SAMPLED_BYTES = 240,
    GROUPS = 3
};

typedef struct {
    const LsOutline *outline;
    const LsHtml *page;
    const LsDeclared *declared;
    LsWords title, description;
    guint title_block;
    guint comments_block; /* the first after the title that announces comments */
    float prose_in[LS_IN_COUNT];
    guint densest;       /* the element with the most prose directly in it */
    float *prose_before; /* for each block, and the end of the page */
    guint *title_depths; /* for each node, the depth of its innermost ancestor that holds the title */
    guint *densest_depths;
} Glance;

static float prose_between(const Glance *glance, int from, int to)
{
    int count = (int)glance->page->block_count;
    return glance->prose_before[CLAMP(to, 0, count)] - glance->prose_before[CLAMP(from, 0, count)];
}

static int ending_of(const char *text, size_t length)
{
    static const gunichar2 endings[] = u"…›»→>|,:)?？!！\"”“.。";
    if ((length > 2 && memcmp(text + length - 2, "..", 2) == 0) || text[length - 1] == ']')
        return 1;
    gunichar last = g_utf8_get_char(g_utf8_prev_char(text + length));
    for (int i = 0; endings[i]; i++)
        if (endings[i] == last)
            return i + 2;
    return 0;
}

static void put_spelling(LsRow *row, const char *text, size_t length)
{
    guint8 sampled = MIN(length, SAMPLED_BYTES), capitals = 0, digits = 0, stops = 0, commas = 0, bars = 0,
           prices = 0, lines = 0;
    for (guint8 i = 0; i < sampled; i++) {
        char c = text[i];
        capitals += c >= 'A' && c <= 'Z';
        digits += c >= '0' && c <= '9';
        stops += c == '.';
        commas += c == ',';
        bars += c == '|' || c == '/' || c == ':' || c == '@';
        prices += c == '$' || c == '%';
        lines += c == '\n';
    }
    ls_put_share(row, capitals, sampled);
    ls_put_share(row, digits, sampled);
    ls_put(row, stops);
    ls_put(row, commas);
    ls_put(row, bars);
    ls_put(row, prices);
    ls_put(row, lines);
    ls_put(row, g_ascii_isalpha(*text) ? 1 + g_ascii_isupper(*text) : 3 * g_ascii_isdigit(*text));
    ls_put(row, ending_of(text, length));
}

/* Where the link that the block starts in leads: nowhere, within the page, the site, or anywhere. */
static int link_reach(const char *href)
{
    if (!href)
        return 0;
    if (*href == '#')
        return 1;
    return strncmp(href, "http", strlen("http")) == 0 ? 3 : 2;
}

/* How many nodes back the last image is, if no other block comes between. */
static int image_distance(const LsHtml *page, guint index)
{
    guint first = page->blocks[index].first, floor = index ? page->blocks[index - 1].last : 0;
    for (guint node = first; node > floor; node--)
        if (page->tree->nodes[node].tag == LS_TAG_IMG)
            return (int)(first - node);
    return G_MAXUINT8;
}

static void put_text(LsRow *row, const Glance *glance, guint index)
{
    const LsBlock *block = &glance->page->blocks[index];
    const LsPassage *passage = &glance->outline->passages[index];
    float length = (float)block->length;
    ls_put_count(row, length);
    ls_put_count(row, (float)block->words);
    ls_put_share(row, (float)block->link_bytes, length);
    ls_put_share(row, (float)block->strong_bytes, length);
    ls_put_share(row, (float)block->em_bytes, length);
    ls_put_share(row, (float)block->code_bytes, length);
    ls_put(row, (int)block->links);
    ls_put(row, link_reach(ls_block_href(glance->page, block)));
    put_spelling(row, ls_block_text(glance->page, block), block->length);
    ls_put_odds(row, passage->odds);
    for (LsSaying saying = 0; saying < LS_SAYS_COUNT; saying++)
        ls_put(row, (int)(passage->sayings >> saying & 1));
    ls_put(row, image_distance(glance->page, index));
    ls_put(row, (int)passage->earlier_twins);
    ls_put_share(row, (float)passage->echoes, (float)passage->words.count - 1);
    ls_put(row, (int)glance->outline->twin_counts[passage->twin]);
    ls_put_share(row, (float)ls_words_shared(&glance->title, &passage->words), (float)glance->title.count);
    ls_put_share(row, (float)ls_words_shared(&glance->description, &passage->words),
                 (float)glance->description.count);
}

static void put_kin(LsRow *row, const Glance *glance, const LsBranch *branch)
{
    const LsKin *kin = &glance->outline->kins[branch->kin];
    ls_put_count(row, (float)kin->count);
    ls_put_share(row, kin->size, glance->outline->branches[0].size);
}

static void put_element(LsRow *row, const Glance *glance, guint index)
{
    const LsBlock *block = &glance->page->blocks[index];
    const LsBranch *branches = glance->outline->branches, *owner = &branches[block->owner];
    const LsKin *kin = &glance->outline->kins[owner->kin];
    ls_put(row, ls_block_tag(glance->page, block));
    ls_put(row, glance->page->tree->nodes[block->owner].tag);
    ls_put(row, (int)owner->depth);
    ls_put(row, branches[owner->top].images);
    ls_put_odds(row, owner->path_odds + owner->wrapper_odds);
    ls_put_odds(row, owner->path_odds);
    ls_put_odds(row, owner->wrapper_odds + owner->wrapper_path_odds);
    ls_put_odds(row, 2 * owner->worst_odds);
    ls_put_odds(row, 2 * owner->best_odds);
    ls_put_odds(row, owner->path_odds - branches[glance->densest].path_odds);
    put_kin(row, glance, owner);
    ls_put_count(row, kin->size / (float)MAX(kin->count, 1));
    ls_put_share(row, kin->link_size, kin->size);
    /* Being in a form, say, means little if the densest prose is in one too. */
    for (LsSurrounding surrounding = 0; surrounding < LS_IN_COUNT; surrounding++)
        ls_put(row, 1 + ls_branch_is_in(owner, surrounding) * 2 -
                        ls_branch_is_in(&branches[glance->densest], surrounding));
}

static void put_group(LsRow *row, const Glance *glance, guint node, guint index)
{
    const LsBranch *branches = glance->outline->branches, *group = &branches[node];
    ls_put(row, glance->page->tree->nodes[node].tag);
    ls_put_count(row, (float)group->blocks);
    ls_put_count(row, group->size / (float)group->blocks);
    ls_put_share(row, group->link_size, group->size);
    ls_put_share(row, group->prose_size, branches[0].prose_size);
    ls_put_share(row, group->own_prose_size, branches[glance->densest].own_prose_size);
    ls_put_share(row, (float)(index - group->first_block), (float)group->blocks - 1);
    ls_put_share(row, group->images, (float)group->blocks);
    ls_put_share(row, group->controls, (float)group->blocks);
    ls_put_share(row, group->headings, (float)group->blocks);
    ls_put_share(row, group->linked_headings, group->headings);
    ls_put_odds(row, 2 * group->wrapper_path_odds);
    ls_put_odds(row, glance->outline->passages[group->first_block].odds);
    put_kin(row, glance, &branches[group->top]);
}

static void put_neighbour(LsRow *row, const Glance *glance, guint index, guint other)
{
    bool exists = other < glance->page->block_count;
    const LsBlock *block = &glance->page->blocks[exists ? other : index];
    ls_put_count(row, exists ? (float)block->length : 0);
    ls_put_share(row, (float)block->link_bytes, (float)block->length);
    ls_put(row, ls_block_tag(glance->page, block));
    ls_put_odds(row, exists ? glance->outline->passages[other].odds : 0);
    ls_put(row, ls_outline_group(glance->outline, index) ==
                    ls_outline_group(glance->outline, exists ? other : index));
}

static void put_place(LsRow *row, const Glance *glance, guint index)
{
    const LsBranch *branches = glance->outline->branches, *densest = &branches[glance->densest];
    guint owner = glance->page->blocks[index].owner, heading = glance->outline->passages[index].heading;
    int at = (int)index, title = (int)glance->title_block;
    ls_put_share(row, (float)index, (float)glance->page->block_count);
    ls_put_share(row, glance->prose_before[index], branches[0].prose_size);
    ls_put_count(row, prose_between(glance, at - 4, at));
    ls_put_count(row, prose_between(glance, at + 1, at + 5));
    ls_put_count(row, prose_between(glance, at - 15, at + 16));

    ls_put(row, 64 + at - title);
    ls_put_count(row, prose_between(glance, title, at) * (at > title));
    ls_put(row, (int)(branches[glance->page->blocks[title].owner].depth - glance->title_depths[owner]));
    ls_put(row, (int)(branches[owner].depth - glance->title_depths[owner]));

    ls_put(row, ls_branch_holds(densest, index) ? 1 : 2 * (index > densest->first_block));
    ls_put(row, (int)(densest->depth - glance->densest_depths[owner]));
    ls_put(row, (int)(branches[owner].depth - glance->densest_depths[owner]));

    ls_put(row, (int)(index - heading));
    ls_put(row, ls_block_tag(glance->page, &glance->page->blocks[heading]));
    ls_put_odds(row, glance->outline->passages[heading].odds);
    ls_put(row, (int)(glance->outline->passages[heading].sayings >> LS_SAYS_MORE & 1));
    ls_put_count(row, index < glance->comments_block
                          ? 0
                          : 1 + prose_between(glance, title, (int)glance->comments_block));
    ls_put_share(row, (float)glance->page->blocks[heading].link_bytes,
                 (float)glance->page->blocks[heading].length);
}

static void put_page(LsRow *row, const Glance *glance)
{
    const LsBranch *root = &glance->outline->branches[0],
                   *densest = &glance->outline->branches[glance->densest];
    const char *type = glance->declared->meta[LS_META_TYPE];
    ls_put(row, glance->declared->linked.subject);
    ls_put(row, type ? 1 + (strcmp(type, "article") == 0) : 0);
    /* In coarse steps, or the forest would learn the training pages by their sizes. */
    ls_put(row, (int)g_bit_storage((gulong)root->prose_size));
    ls_put(row, (int)g_bit_storage((gulong)densest->own_prose_size));
    ls_put(row, (int)(8 * densest->own_prose_size / (root->prose_size + 1)));
    ls_put(row, (int)(8 * root->link_size / root->size));
    static const LsSurrounding telling[] = { LS_IN_BODY, LS_IN_COMMENTS, LS_IN_PRODUCT, LS_IN_THREAD,
                                             LS_IN_MAIN };
    for (size_t i = 0; i < G_N_ELEMENTS(telling); i++)
        ls_put(row, (int)(0.9F + 4 * glance->prose_in[telling[i]] / (root->prose_size + 1)));
}

static void describe(LsRow *row, const void *data, guint index)
{
    const Glance *glance = data;
    put_text(row, glance, index);
    put_element(row, glance, index);
    guint group = ls_outline_group(glance->outline, index);
    for (int i = 0; i < GROUPS; i++, group = glance->outline->branches[group].group)
        put_group(row, glance, group, index);
    put_neighbour(row, glance, index, index - 1);
    put_neighbour(row, glance, index, index + 1);
    put_place(row, glance, index);
    put_page(row, glance);
}

static guint find_title_block(const Glance *glance)
{
    guint best = 0, best_rank = 0;
    for (guint i = 0; i < glance->page->block_count; i++) {
        LsTag tag = ls_block_tag(glance->page, &glance->page->blocks[i]);
        bool matches =
            glance->title.count && glance->outline->passages[i].words.digest == glance->title.digest;
        guint rank = (tag == LS_TAG_H1 ? 3 : 0) + (matches ? 2 + 2 * ls_tag_is_heading(tag) : 0);
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

static guint find_comments_block(const Glance *glance)
{
    guint i = glance->title_block;
    for (; i < glance->page->block_count; i++) {
        const LsPassage *passage = &glance->outline->passages[i];
        if (passage->sayings & 1U << LS_SAYS_COMMENT && passage->words.count <= 4 &&
            prose_between(glance, (int)glance->title_block, (int)i) > 400)
            break;
    }
    return i;
}

static void sum_prose(Glance *glance)
{
    for (guint i = 0; i < glance->page->block_count; i++) {
        float prose = glance->outline->passages[i].prose_size;
        glance->prose_before[i + 1] = glance->prose_before[i] + prose;
        for (guint32 left = glance->outline->branches[glance->page->blocks[i].owner].surroundings; left;
             left &= left - 1)
            glance->prose_in[__builtin_ctz(left)] += prose;
    }
}

static guint find_densest(const LsOutline *outline)
{
    const guint32 doubtful =
        1U << LS_IN_HIDDEN | 1U << LS_IN_OVERLAY | 1U << LS_IN_COMMENTS | 1U << LS_IN_FOOTER;
    guint densest = 0;
    float most = 0;
    for (guint node = 0; node < outline->page->tree->count; node++) {
        const LsBranch *branch = &outline->branches[node];
        bool is_doubtful = branch->path_odds < -1.5F || branch->surroundings & doubtful;
        float prose = branch->own_prose_size * (is_doubtful ? 0.1F : 1);
        if (prose > most) {
            densest = node;
            most = prose;
        }
    }
    return densest;
}

LsTable *ls_glance(const LsOutline *outline, const LsDeclared *declared, const char *title)
{
    const LsHtml *page = outline->page;
    LsTable *table = ls_table_new(page->block_count);
    if (page->block_count == 0)
        return table;

    Glance glance = {
        .outline = outline, .page = page, .declared = declared, .densest = find_densest(outline)
    };
    ls_words_of_line(&glance.title, title);
    ls_words_of_line(&glance.description, declared->meta[LS_META_DESCRIPTION]);
    glance.description.count = MIN(glance.description.count, 12);
    glance.title_block = find_title_block(&glance);

    g_autofree float *prose_before = glance.prose_before = g_new0(float, page->block_count + 1);
    sum_prose(&glance);
    glance.comments_block = find_comments_block(&glance);
    g_autofree guint *title_depths =
        ls_outline_meeting_depths(outline, page->blocks[glance.title_block].owner);
    g_autofree guint *densest_depths = ls_outline_meeting_depths(outline, glance.densest);
    glance.title_depths = title_depths;
    glance.densest_depths = densest_depths;
    ls_table_extend(table, describe, &glance);
    return table;
}
