#include "extract/content/mend.h"

#include "extract/content/fellows.h"
#include "extract/content/units.h"

enum {
    MOST_BLOCKS_SKIPPED = 2,
    MOST_BLOCKS_IN_A_CARD = 8,
    MOST_WORDS_IN_A_LABEL = 3,
};

/* Chances. */
static const float faint = 0.12F, fair = 0.25F, sure = 0.75F;

/* A pull quote, or a second copy for another size of screen. */
static bool is_echo(const LsBody *body, guint index)
{
    const LsPassage *passage = &body->outline->passages[index];
    return passage->words.count > LS_SHORT_BLOCK_WORDS && 4 * passage->echoes > 3 * passage->words.count;
}

static bool is_plain_prose(const LsBody *body, guint index)
{
    const LsBlock *block = &body->page->blocks[index];
    return block->words > LS_SHORT_BLOCK_WORDS && !ls_block_is_link(block) &&
           2 * block->em_bytes <= block->length && !body->outline->passages[index].sayings &&
           !is_echo(body, index) && !ls_body_sets_apart(body, index, LS_CLUTTER);
}

/* The text goes on, in the direction of @step, for as long as its paragraphs do. Returns where it ends. */
static guint extend(const LsBody *body, guint end, int step)
{
    const LsHtml *page = body->page;
    for (guint i = end + step, skipped = 0; i < page->block_count && skipped <= MOST_BLOCKS_SKIPPED;
         i += step) {
        bool goes_on = body->chances[i] > fair && ls_block_tag(page, &page->blocks[i]) == LS_TAG_P &&
                       is_plain_prose(body, i);
        skipped = goes_on ? 0 : skipped + 1;
        end = goes_on ? i : end;
        body->kept[i] |= goes_on;
    }
    return end;
}

/* Authors write paragraphs, headings and items. A scrap in a bare box was put there by the site. */
static bool is_scrap(const LsBody *body, guint index)
{
    LsTag tag = ls_block_tag(body->page, &body->page->blocks[index]);
    return tag != LS_TAG_P && !ls_tag_is_heading(tag) &&
           !ls_outline_is_in(body->outline, index, 1U << LS_IN_LIST) && !is_plain_prose(body, index);
}

/* How much more of a chance the block needs, for what speaks against it. */
static float suspicion_of(const LsBody *body, guint index)
{
    float suspicion = ls_body_sets_apart(body, index, LS_CLUTTER) ? 0.1F : 0;
    suspicion += ls_body_sets_apart(body, index, 1U << LS_IN_CAPTION) ? 0.3F : 0;
    suspicion += ls_body_is_notice(body, index) ? 0.15F : 0;
    suspicion += is_echo(body, index) ? 0.2F : 0;
    suspicion += is_scrap(body, index) ? 0.25F : 0;
    return suspicion;
}

/* The wider a gap, the likelier it is that the forests meant it. */
static void fill_gap(const LsBody *body, guint start, guint end)
{
    float size = 0;
    for (guint i = start; i < end; i++)
        size += body->chances[i] > faint ? (float)body->page->blocks[i].length : 0;
    float least = faint + MIN(2 * size / body->size, 0.1F);
    for (guint i = start; i < end; i++)
        body->kept[i] = body->chances[i] > least + suspicion_of(body, i);
}

static void fill_gaps(const LsBody *body)
{
    for (guint start = body->first, end = start; end <= body->last; end++) {
        if (!body->kept[end])
            continue;
        fill_gap(body, start, end);
        start = end + 1;
    }
}

static bool introduces_next(const LsBody *body, guint index)
{
    const LsBlock *block = &body->page->blocks[index];
    LsTag tag = ls_block_tag(body->page, block);
    bool is_heading = ls_tag_is_heading(tag) && tag != LS_TAG_H1;
    if (body->outline->passages[index].sayings ||
        !(is_heading || tag == LS_TAG_DT || ls_block_ends_in_colon(body->page, block)))
        return false;
    /* A heading's id repeats its words, so one about "social login" is named like a row of buttons. */
    if (is_heading && body->kept[index - 1] && body->chances[index] > faint)
        return true;
    guint32 shared = body->outline->branches[block[1].owner].surroundings;
    return !ls_outline_is_in(body->outline, index, LS_CLUTTER & ~shared);
}

/* Within the content, what is kept keeps its heading, or the line that announces it. */
static void keep_introductions(const LsBody *body)
{
    bool *kept = body->kept;
    for (guint i = 1, gap = G_MAXINT; i + 1 < body->page->block_count; i++) {
        gap = kept[i - 1] ? 0 : gap + 1;
        bool is_within = gap < 2 || (body->is_running_text && ls_body_surrounds(body, i));
        kept[i] = kept[i] || (kept[i + 1] && is_within && introduces_next(body, i));
    }
}

/* A small aside with a linked heading advertises another page. */
static void drop_cards(const LsBody *body)
{
    const LsTree *tree = body->page->tree;
    for (guint node = 1; node < tree->count; node++) {
        const LsBranch *card = &body->outline->branches[node];
        if (tree->nodes[node].tag == LS_TAG_ASIDE && card->linked_headings &&
            card->blocks <= MOST_BLOCKS_IN_A_CARD && card->size < body->size / 10)
            memset(body->kept + card->first_block, false, card->blocks);
    }
}

static bool is_label(const LsBody *body, guint index)
{
    static const char *const advertisements[] = { "advertisement", "anzeige",     "werbung", "publicité",
                                                  "publicidad",    "publicidade", NULL };
    const LsBlock *block = &body->page->blocks[index];
    LsTag tag = ls_block_tag(body->page, block);
    if (block->words <= MOST_WORDS_IN_A_LABEL && tag == LS_TAG_BUTTON)
        return g_ascii_strncasecmp(ls_block_text(body->page, block), "copy", strlen("copy")) == 0;
    if (block->words != 1 || (tag != LS_TAG_P && tag != LS_TAG_DIV))
        return false;
    g_autofree char *word = g_utf8_strdown(ls_block_text(body->page, block), block->length);
    return g_strv_contains(advertisements, word);
}

/* What stood over an advertisement, or on the button that copies code. */
static void drop_labels(const LsBody *body)
{
    for (guint i = 0; i < body->page->block_count; i++)
        body->kept[i] = body->kept[i] && !is_label(body, i);
}

/* Credits and appeals gather after the last paragraph, so a suspect block must be sure to stand there. */
static bool can_end_text(const LsBody *body, guint index)
{
    return body->kept[index] && (body->chances[index] >= sure || suspicion_of(body, index) == 0 ||
                                 ls_block_ends_in_colon(body->page, &body->page->blocks[index]));
}

void ls_mend_gaps(LsJudgement *judgement, LsSubject subject)
{
    LsBody body = ls_body_find(judgement, subject);
    if (body.size == 0)
        return;
    if (body.is_running_text) {
        while (body.last > body.first && !can_end_text(&body, body.last))
            body.kept[body.last--] = false;
        body.first = extend(&body, body.first, -1);
        body.last = extend(&body, body.last, 1);
        body.last = ls_keep_questions(&body);
        fill_gaps(&body);
        ls_keep_fellow_paragraphs(&body);
    }
    ls_keep_units(&body);
    keep_introductions(&body);
    if (body.is_running_text) {
        ls_keep_section_headings(&body);
        drop_cards(&body);
    }
    drop_labels(&body);
}
