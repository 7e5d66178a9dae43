/* Runs the model over a page: which text is its title, and which blocks are its content. */
#pragma once

#include "extract/meta/title.h"

typedef struct {
    LsOutline *outline;
    LsTitles titles;
    const char *title; /* may be NULL */
    LsTable *glance;   /* what the first forest was told of each block */
    guint *reviewed;   /* the blocks that it did not rule out */
    LsTable *review;   /* what the later forests were told of those */
    float *chances;    /* for each block, of being content */
    bool *kept;        /* for each block */
    float listing_chance;
} LsJudgement;

/* The result borrows @page. @url may be NULL. */
LsJudgement ls_judge(const LsHtml *page, const LsDeclared *declared, const char *url, const LsModel *model);
void ls_judgement_clear(LsJudgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsJudgement, ls_judgement_clear)
