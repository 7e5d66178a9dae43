/* A loop that the compiler vectorises for any processor. */
#include "meaning/bert/product.h"

#define AT_ONCE 4

void ls_product_arrange(gint8 *weights, size_t outputs, size_t depth)
{
}

void ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth)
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
}

bool ls_product_keep_to(const char *name)
{
    return g_str_equal(name, "plain");
}
