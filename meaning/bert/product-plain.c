/* Off x86, oneDNN has only reference code for this product, which copies both matrices into doubles. The
 * compiler's vectorising of a loop does better. */
#include "meaning/bert/product.h"

#define AT_ONCE 4

bool ls_product_prepare(GError **error)
{
    return true;
}

void ls_product_rest(void)
{
}

bool ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth, GError **error)
{
    for (size_t output = 0; output < outputs; output += AT_ONCE) {
        for (size_t row = 0; row < rows; row++) {
            gint32 sum[AT_ONCE] = { 0 };
            for (size_t k = 0; k < depth; k++)
                for (size_t i = 0; i < AT_ONCE; i++)
                    sum[i] += (gint16)(inputs[row * depth + k] * weights[(output + i) * depth + k]);
            for (size_t i = 0; i < AT_ONCE; i++)
                sums[row * outputs + output + i] = sum[i];
        }
    }
    return true;
}
