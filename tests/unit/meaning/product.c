#include "meaning/bert/product.h"

#include "meaning/bert/shape.h"

enum {
    MOST_ROWS = 70,
    OUTPUTS = 52,
    DEPTH = LS_BERT_INNER
};

static guint8 inputs[MOST_ROWS][DEPTH];
static gint8 weights[OUTPUTS][DEPTH];

static void assert_exact(size_t rows)
{
    gint32 sums[MOST_ROWS][OUTPUTS];
    g_assert_true(ls_product_prepare(NULL));
    g_assert_true(ls_product((guint8 *)inputs, (gint8 *)weights, (gint32 *)sums, rows, OUTPUTS, DEPTH, NULL));
    for (size_t row = 0; row < rows; row++) {
        for (size_t output = 0; output < OUTPUTS; output++) {
            gint32 expected = 0;
            for (size_t k = 0; k < DEPTH; k++)
                expected += inputs[row][k] * weights[output][k];
            g_assert_cmpint(sums[row][output], ==, expected);
        }
    }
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
    for (size_t rows = 1; rows <= MOST_ROWS; rows += 23) {
        assert_exact(rows);
        ls_product_rest();
    }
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
