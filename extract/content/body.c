#include "extract/content/body.h"

static guint32 find_usual(const LsBody *body)
{
    float sizes[LS_IN_COUNT] = { 0 };
    for (guint i = body->first; i <= body->last; i++) {
        const LsBlock *block = &body->page->blocks[i];
        guint32 surroundings = body->kept[i] ? body->outline->branches[block->owner].surroundings : 0;
        for (; surroundings; surroundings &= surroundings - 1)
            sizes[__builtin_ctz(surroundings)] += (float)block->length;
    }
    guint32 usual = 0;
    for (int i = 0; i < LS_IN_COUNT; i++)
        usual |= (guint32)(2 * sizes[i] > body->size) << i;
    return usual;
}

/* @before is from ls_outline_kept_before(). */
static const LsBranch *find_element(const LsBody *body, const float *before)
{
    const LsBranch *best = body->outline->branches;
    float best_match = 0;
    for (guint node = 1; node < body->page->tree->count; node++) {
        const LsBranch *branch = &body->outline->branches[node];
        if (!branch->blocks)
            continue;
        float held = before[branch->first_block + branch->blocks] - before[branch->first_block];
        float match = held / (branch->size + body->size);
        if (match >= best_match) {
            best_match = match;
            best = branch;
        }
    }
    return best;
}

static bool is_running_text(const LsBody *body, float listing_chance, LsSubject subject)
{
    if (subject == LS_SUBJECT_ARTICLE)
        return listing_chance < 0.9F;
    return listing_chance < 0.5F && subject != LS_SUBJECT_PRODUCT && subject != LS_SUBJECT_THREAD &&
           !(body->usual & (1U << LS_IN_PRODUCT | 1U << LS_IN_THREAD | 1U << LS_IN_COMMENTS));
}

LsBody ls_body_find(LsJudgement *judgement, LsSubject subject)
{
    const LsHtml *page = judgement->outline->page;
    LsBody body = {
        .outline = judgement->outline,
        .page = page,
        .chances = judgement->chances,
        .kept = judgement->kept,
    };
    g_autofree float *before = ls_outline_kept_before(body.outline, body.kept);
    for (guint i = 0; i < page->block_count; i++) {
        body.first = before[i] > 0 ? body.first : i;
        body.last = body.kept[i] ? i : body.last;
    }
    body.size = before[page->block_count];
    if (body.size == 0)
        return body;
    body.element = find_element(&body, before);
    body.usual = find_usual(&body);
    body.is_running_text = is_running_text(&body, judgement->listing_chance, subject);
    return body;
}

bool ls_body_is_notice(const LsBody *body, guint index)
{
    const LsBlock *block = &body->page->blocks[index];
    return body->outline->passages[index].sayings &&
           (block->words <= LS_SHORT_BLOCK_WORDS || ls_block_is_link(block));
}

bool ls_body_announces(const LsBody *body, guint index)
{
    return index > 0 && body->kept[index - 1] &&
           ls_block_ends_in_colon(body->page, &body->page->blocks[index - 1]) &&
           (body->chances[index - 1] > 0.5F || !ls_body_is_notice(body, index - 1));
}
