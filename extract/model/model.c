#include "extract/model/model.h"

#include "extract/clones.h"
#include "model-resource.h"

#include <math.h>

const LsModel *ls_model_builtin(void)
{
    /* An uncompressed resource lies in the program itself, and outlives this handle to it. */
    g_autoptr(GBytes) bytes = g_resource_lookup_data(ls_model_get_resource(), "/extract/model.bin", 0, NULL);
    return g_bytes_get_data(bytes, NULL);
}

/* As many rows as every 64-bit processor compares in one instruction. */
typedef gint8 Lanes __attribute__((vector_size(16), aligned(1), may_alias));
enum {
    VECTORS = LS_TABLE_LANES / sizeof(Lanes)
};

/* AVX2 fills a vector from a byte in one instruction, where SSE2 takes four. */
LS_CLONED_FOR("avx2")
static void add_tree(const LsDecisionTree *tree, const LsTile *tile, int sums[LS_TABLE_LANES])
{
    Lanes leaves[VECTORS] = { 0 };
    for (int split = 0; split < tree->split_count; split++) {
        const Lanes *values = (const Lanes *)tile->columns[tree->splits[split].column];
        gint8 leaf = tree->splits[split].leaf, threshold = tree->splits[split].threshold,
              step = (gint8)(split + 1 - leaf);
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++)
            leaves[i] += (leaves[i] == leaf) & (values[i] > threshold) & step;
    }
    guint8 reached[LS_TABLE_LANES];
    memcpy(reached, leaves, sizeof reached);
#pragma GCC unroll 8
    for (int lane = 0; lane < LS_TABLE_LANES; lane++)
        sums[lane] += tree->leaves[reached[lane]];
}

float *ls_model_predict(const LsModel *model, LsForest forest, const LsTable *table)
{
    const LsDecisionTree *trees = model->trees;
    for (LsForest earlier = 0; earlier < forest; earlier++)
        trees += GUINT16_FROM_LE(model->forest_sizes[earlier]);

    float *chances = g_new(float, table->rows);
    for (guint first = 0; first < table->rows; first += LS_TABLE_LANES) {
        int sums[LS_TABLE_LANES] = { 0 };
        for (guint i = 0; i < GUINT16_FROM_LE(model->forest_sizes[forest]); i++)
            add_tree(&trees[i], &table->tiles[first / LS_TABLE_LANES], sums);
        for (guint lane = 0; lane < MIN(LS_TABLE_LANES, table->rows - first); lane++)
            chances[first + lane] = 1 / (1 + expf((float)-sums[lane] / LS_LEAF_UNIT));
    }
    return chances;
}
