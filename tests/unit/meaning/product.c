#include "meaning/bert/product.h"

#include "meaning/bert/shape.h"

enum {
    MOST_ROWS = 3 * LS_PRODUCT_ROWS,
    OUTPUTS = 2 * LS_PRODUCT_OUTPUTS,
    DEPTH = LS_BERT_INNER
};

static guint8 inputs[MOST_ROWS][DEPTH];
static gint8 weights[OUTPUTS][DEPTH];

static void assert_exact(size_t rows)
{
    static const char *const methods[] = { "avx512-vnni", "avx-vnni", "avx2", "ssse3", "sse2", "plain" };
    gint32 expected[MOST_ROWS][OUTPUTS] = { 0 };
    for (size_t row = 0; row < rows; row++)
        for (size_t output = 0; output < OUTPUTS; output++)
            for (size_t k = 0; k < DEPTH; k++)
                expected[row][output] += inputs[row][k] * weights[output][k];

    g_autofree gint8 *arranged = g_memdup2(weights, sizeof weights);
    ls_product_arrange(arranged, OUTPUTS, DEPTH);
    guint tried = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (!ls_product_keep_to(methods[i]))
            continue;
        gint32 sums[MOST_ROWS][OUTPUTS] = { 0 };
        ls_product((guint8 *)inputs, arranged, (gint32 *)sums, rows, OUTPUTS, DEPTH);
        g_test_message("%zu rows by %s", rows, methods[i]);
        g_assert_cmpmem(sums, rows * sizeof *sums, expected, rows * sizeof *expected);
        tried++;
    }
    g_assert_cmpuint(tried, >, 0);
}

static void test_random_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t k = 0; k < DEPTH; k++) {
        for (size_t row = 0; row < MOST_ROWS; row++)
            inputs[row][k] = (guint8)g_rand_int(random);
        for (size_t output = 0; output < OUTPUTS; output++)
            weights[output][k] =
                (gint8)g_rand_int_range(random, -LS_PRODUCT_LARGEST_WEIGHT, LS_PRODUCT_LARGEST_WEIGHT + 1);
    }
    for (size_t rows = 1; rows <= MOST_ROWS; rows += LS_PRODUCT_ROWS - 1)
        assert_exact(rows);
}

static void test_the_largest_do_not_saturate(void)
{
    memset(inputs, G_MAXUINT8, sizeof inputs);
    for (size_t output = 0; output < OUTPUTS; output++)
        memset(weights[output], output % 2 ? LS_PRODUCT_LARGEST_WEIGHT : -LS_PRODUCT_LARGEST_WEIGHT, DEPTH);
    assert_exact(MOST_ROWS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/product/random-numbers", test_random_numbers);
    g_test_add_func("/product/the-largest-do-not-saturate", test_the_largest_do_not_saturate);
    return g_test_run();
}
