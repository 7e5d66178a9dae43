#include "query/nearness/measures.h"

static GPtrArray *list_of(const char *const *texts)
{
    GPtrArray *list = g_ptr_array_new();
    for (; *texts; texts++)
        g_ptr_array_add(list, (char *)*texts);
    return list;
}

#define LIST(...) list_of((const char *const[]){ __VA_ARGS__, NULL })

static void test_neighbours(void)
{
    static const float cosines[] = { 0.2F, 0.5F, -1, 0.9F, 0.1F, 0.6F };
    LsNeighbours neighbours = { 0 };
    for (guint i = 0; i < G_N_ELEMENTS(cosines); i++)
        ls_neighbours_offer(&neighbours, i, cosines[i]);
    static const float highest[] = { 0.9F, 0.6F, 0.5F };
    g_assert_cmpmem(neighbours.cosines, sizeof neighbours.cosines, highest, sizeof highest);
    g_assert_cmpuint(neighbours.nearest, ==, 3);
}

static void test_words(void)
{
    g_autoptr(GPtrArray) kept =
        LIST("How to feed a sourdough starter in 2026", "A new compiler for Fortran", "東京の天気");
    g_autoptr(GPtrArray) others = LIST("New shoes", "New taxes", "New films", "New phones", "New laws");
    g_autoptr(GPtrArray) texts =
        LIST("Optimizing COMPILERS", "New hats", "How to be in 2026", "", "明日の天気");
    g_autofree LsNearness *found = ls_nearness_by_words(texts, kept, others);
    g_assert_cmpuint(found[0].nearest, ==, 1);
    g_assert_cmpfloat(found[0].score, >, 2 * found[1].score);
    g_assert_cmpfloat(found[1].score, >, 0);
    g_assert_cmpfloat(found[2].score, ==, 0);
    g_assert_cmpfloat(found[3].score, ==, 0);
    g_assert_cmpuint(found[4].nearest, ==, 2);
}

static void test_a_title_outweighs_a_summary(void)
{
    g_autoptr(GPtrArray) kept = LIST("Moss\nShop online");
    g_autoptr(GPtrArray) texts = LIST("Moss\nBuy today", "Buy today\nMoss");
    g_autofree LsNearness *found = ls_nearness_by_words(texts, kept, texts);
    g_assert_cmpfloat(found[0].score, >, found[1].score);
}

/* Paging relies on this. */
static void test_a_score_ignores_the_other_texts(void)
{
    g_autoptr(GPtrArray) kept = LIST("Moss on north walls", "Ivy on walls");
    g_autoptr(GPtrArray) alone = LIST("Painting walls");
    g_autoptr(GPtrArray) several = LIST("Painting doors", "Walls", "Painting walls");
    g_autofree LsNearness *first = ls_nearness_by_words(alone, kept, several);
    g_autofree LsNearness *second = ls_nearness_by_words(several, kept, several);
    g_assert_cmpfloat(first[0].score, >, 0);
    g_assert_cmpfloat(first[0].score, ==, second[2].score);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nearness/neighbours", test_neighbours);
    g_test_add_func("/nearness/words", test_words);
    g_test_add_func("/nearness/a-score-ignores-the-other-texts", test_a_score_ignores_the_other_texts);
    g_test_add_func("/nearness/a-title-outweighs-a-summary", test_a_title_outweighs_a_summary);
    return g_test_run();
}
