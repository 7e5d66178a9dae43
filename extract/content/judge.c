#include "extract/content/judge.h"

#include "extract/content/amend.h"
#include "extract/content/anchors.h"
#include "extract/content/glance.h"
#include "extract/content/images.h"
#include "extract/content/mend.h"
#include "extract/content/recipe.h"
#include "extract/content/review.h"

enum {
    LEVELS = 100,
    LOWEST_LEVEL_REVIEWED = 5
};

static int level_of(float chance)
{
    return (int)(chance * LEVELS);
}

/* Keeps the likeliest blocks, down to the chance at which the expected F1 of their words peaks.
 * Unlike a fixed threshold, this finds the best there is on a page where nothing looks certain. */
static bool *choose_blocks(const LsHtml *page, const float *chances)
{
    float words[LEVELS + 1] = { 0 }, content[LEVELS + 1] = { 0 }, all_content = 0;
    for (guint i = 0; i < page->block_count; i++) {
        float count = (float)page->blocks[i].words;
        words[level_of(chances[i])] += count;
        content[level_of(chances[i])] += count * chances[i];
        all_content += count * chances[i];
    }

    int lowest = 0;
    float kept_words = 0, kept_content = 0, best = 0;
    for (int level = LEVELS; level >= 0; level--) {
        kept_words += words[level];
        kept_content += content[level];
        if (words[level] > 0 && kept_content / (kept_words + all_content) > best) {
            best = kept_content / (kept_words + all_content);
            lowest = level;
        }
    }

    bool *kept = g_new(bool, page->block_count);
    for (guint i = 0; i < page->block_count; i++)
        kept[i] = chances[i] > 0 && level_of(chances[i]) >= lowest;
    return kept;
}

/* Most blocks are plainly menus. The others get a second opinion, and the mean of the two. */
static void review_blocks(LsJudgement *judgement, const LsModel *model)
{
    guint count = 0;
    judgement->reviewed = g_new(guint, judgement->glance->rows);
    for (guint i = 0; i < judgement->glance->rows; i++)
        if (level_of(judgement->chances[i]) >= LOWEST_LEVEL_REVIEWED)
            judgement->reviewed[count++] = i;

    judgement->review =
        ls_review(judgement->outline, judgement->glance, judgement->chances, judgement->reviewed, count);
    g_autofree float *chances = ls_model_predict(model, LS_FOREST_REVIEW, judgement->review);
    for (guint row = 0; row < count; row++)
        judgement->chances[judgement->reviewed[row]] =
            (judgement->chances[judgement->reviewed[row]] + chances[row]) / 2;
}

/* The mean answer over the kept text. */
static float judge_listing(const LsJudgement *judgement, const LsModel *model)
{
    g_autofree float *chances = ls_model_predict(model, LS_FOREST_LISTING, judgement->review);
    float listed = 0, size = 1;
    for (guint row = 0; row < judgement->review->rows; row++) {
        guint index = judgement->reviewed[row];
        float length = judgement->kept[index] ? (float)judgement->outline->page->blocks[index].length : 0;
        listed += length * chances[row];
        size += length;
    }
    return listed / size;
}

LsJudgement ls_judge(const LsHtml *page, const LsDeclared *declared, const char *url, const LsModel *model)
{
    LsJudgement judgement = { .outline = ls_outline_new(page, model) };
    judgement.titles = ls_titles_gather(judgement.outline, declared, url);
    LsTitle title = ls_titles_choose(&judgement.titles, model);
    judgement.title = title.bare;

    judgement.glance = ls_glance(judgement.outline, declared, title.shown);
    judgement.chances = ls_model_predict(model, LS_FOREST_GLANCE, judgement.glance);
    review_blocks(&judgement, model);
    ls_amend(judgement.outline, declared, judgement.chances);
    judgement.kept = choose_blocks(page, judgement.chances);
    judgement.listing_chance = judge_listing(&judgement, model);
    ls_keep_recipe(judgement.outline, declared->linked.recipe, judgement.kept);
    ls_mend_gaps(&judgement, declared->linked.subject);
    ls_anchors_keep_notes(judgement.outline, judgement.kept);
    ls_images_keep_sentences(judgement.outline, judgement.kept);
    return judgement;
}

void ls_judgement_clear(LsJudgement *judgement)
{
    ls_outline_free(judgement->outline);
    ls_titles_clear(&judgement->titles);
    g_free(judgement->glance);
    g_free(judgement->reviewed);
    g_free(judgement->review);
    g_free(judgement->chances);
    g_free(judgement->kept);
}
