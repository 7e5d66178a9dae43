/* Products of 8-bit matrices, where most of the time goes. The build chooses among the product-*.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Without VNNI, x86 adds pairs of products in 16 bits, which 2 * 255 * 64 just fits. With weights no larger,
 * no sum saturates, and every processor gets the same ones. */
#define LS_PRODUCT_LARGEST_WEIGHT 64

enum {
    LS_PRODUCT_OUTPUTS = 64, /* their number is a multiple of this, and the depth one of 4 */
    LS_PRODUCT_ROWS = 6,     /* inputs and sums need room for a multiple of this */
};

/* Puts weights[output][depth] into the order in which ls_product() reads them. */
void ls_product_arrange(gint8 *weights, size_t outputs, size_t depth);

/* sums[row][output] = inputs[row] . weights[output], where @depth is the length of both. */
void ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth);

/* For tests and benchmarks: keeps to the instructions with this @name, in place of the processor's best.
 * False if it lacks them. Call it while no product is under way. */
bool ls_product_keep_to(const char *name);
