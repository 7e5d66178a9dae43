/* Products of 8-bit matrices, where most of the time goes. The build chooses among the product-*.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Without VNNI, x86 adds pairs of products in 16 bits, which 2 * 255 * 64 just fits. With weights no larger,
 * no sum saturates, and every processor gets the same ones. */
#define LS_PRODUCT_LARGEST_WEIGHT 64

/* Call it before the first product. */
bool ls_product_prepare(GError **error);

/* Gives back what memory it can. Products may still follow. */
void ls_product_rest(void);

/* sums[row][output] = inputs[row] . weights[output], on the calling thread alone. @depth is the length of
 * both, and @outputs a multiple of 4. */
bool ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth, GError **error);
