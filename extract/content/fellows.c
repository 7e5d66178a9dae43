#include "extract/content/fellows.h"

enum {
    MOST_BLOCKS_TO_A_QUESTION = 10
};

/* Chances. */
static const float slight = 0.08F, faint = 0.1F, modest = 0.15F, fair = 0.2F;

static guint kin_of(const LsBody *body, guint index)
{
    return body->outline->branches[body->page->blocks[index].container].kin;
}

static bool goes_with(const LsBody *body, guint index, guint other)
{
    return body->kept[other] && kin_of(body, index) == kin_of(body, other) &&
           ls_outline_group(body->outline, index) == ls_outline_group(body->outline, other);
}

void ls_keep_fellow_paragraphs(const LsBody *body)
{
    for (guint i = body->first + 1; i < body->page->block_count; i++) {
        const LsBlock *block = &body->page->blocks[i];
        if (body->kept[i] || body->chances[i] <= faint || ls_block_tag(body->page, block) != LS_TAG_P)
            continue;
        if (i < body->last)
            body->kept[i] =
                (goes_with(body, i, i - 1) || goes_with(body, i, i + 1)) &&
                (body->chances[i] > fair || !(ls_block_is_link(block) || ls_body_is_notice(body, i)));
        else
            body->kept[i] = goes_with(body, i, i - 1) && body->chances[i] > fair &&
                            !ls_block_is_link(block) && !ls_body_is_notice(body, i);
    }
}

void ls_keep_section_headings(const LsBody *body)
{
    float size = 0, kept = 0;
    for (guint i = body->last; i > body->first; i--) {
        const LsBlock *block = &body->page->blocks[i];
        if (!ls_tag_is_heading(ls_block_tag(body->page, block))) {
            size += (float)block->length;
            kept += body->kept[i] ? (float)block->length : 0;
            continue;
        }
        bool section_stays = size > 0 ? 2 * kept > size : i < body->last && body->kept[i + 1];
        body->kept[i] |=
            section_stays && body->chances[i] > (body->outline->passages[i].sayings ? modest : slight);
        size = kept = 0;
    }
}

static bool asks(const LsBody *body, guint index)
{
    const LsBlock *block = &body->page->blocks[index];
    return ls_block_text(body->page, block)[block->length - 1] == '?' && !ls_block_is_link(block);
}

/* Answers are often folded away, so being hidden does not speak against one. */
static bool is_answered(const LsBody *body, guint index)
{
    if (index + 1 >= body->page->block_count || !asks(body, index) || asks(body, index + 1))
        return false;
    const LsBlock *answer = &body->page->blocks[index + 1];
    return answer->words > LS_SHORT_BLOCK_WORDS && !ls_block_is_link(answer) &&
           body->chances[index + 1] > faint &&
           !ls_body_sets_apart(body, index + 1, LS_CLUTTER & ~(1U << LS_IN_HIDDEN));
}

/* One question alone is how an advertisement starts. */
guint ls_keep_questions(const LsBody *body)
{
    guint last = body->last, previous = 0;
    for (guint i = last; i < MIN(body->page->block_count, MAX(last, previous) + MOST_BLOCKS_TO_A_QUESTION);
         i++) {
        if (!is_answered(body, i))
            continue;
        if (previous && kin_of(body, i) == kin_of(body, previous)) {
            body->kept[previous] = body->kept[previous + 1] = body->kept[i] = body->kept[i + 1] = true;
            last = i + 1;
        }
        previous = i;
    }
    return last;
}
