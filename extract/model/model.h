/* The fitted model: a weight for each common word, and forests of decision trees.
 * model.bin holds an LsModel exactly as it lies in memory; train/ writes it. */
#pragma once

#include "extract/model/table.h"

enum {
    LS_LEXICON_SLOTS = 1 << 15,
    LS_TREE_SPLITS = 31,
    LS_WEIGHT_UNIT = 32,
    LS_LEAF_UNIT = 256
};

/* A word lies in the slot that the low bits of its hash give; the high bits are the check. */
typedef struct {
    guint16 check;
    gint8 weights[2]; /* log-odds of being content, in LS_WEIGHT_UNITs; the user says what the two mean */
} LsLexiconSlot;

/* A tree is the story of its growth. Every row starts in leaf 0, and split N moves the rows of its
 * leaf that exceed its threshold to leaf N + 1. Replaying that needs no branch. */
typedef struct {
    guint8 split_count;
    struct {
        gint8 leaf;
        guint8 column;
        gint8 threshold;
    } splits[LS_TREE_SPLITS];
    gint8 leaves[LS_TREE_SPLITS + 1]; /* log-odds, in LS_LEAF_UNITs */
} LsDecisionTree;

typedef enum {
    LS_FOREST_TITLE,   /* is this candidate the title? */
    LS_FOREST_GLANCE,  /* is this block content, by its own looks and place? */
    LS_FOREST_REVIEW,  /* and given what the glance made of the blocks around it? */
    LS_FOREST_LISTING, /* is this content an entry in an index of other pages? */
    LS_FOREST_COUNT,
} LsForest;

/* Numbers are little-endian. */
typedef struct {
    LsLexiconSlot lexicon[LS_LEXICON_SLOTS];
    guint16 forest_sizes[LS_FOREST_COUNT];
    LsDecisionTree trees[];
} LsModel;

const LsModel *ls_model_builtin(void);

/* Adds the weights of the word with @hash, if the lexicon has it, to @sums. */
static inline void ls_model_weigh(const LsModel *model, guint32 hash, int sums[2])
{
    const LsLexiconSlot *slot = &model->lexicon[hash % LS_LEXICON_SLOTS];
    int known = GUINT16_FROM_LE(slot->check) == hash >> 16;
    sums[0] += known * slot->weights[0];
    sums[1] += known * slot->weights[1];
}

/* For each row of @table, the chance that the forest's answer is yes. (transfer full) */
float *ls_model_predict(const LsModel *model, LsForest forest, const LsTable *table);
