#include "reader/wire.h"

static GBytes *sample_answer(void)
{
    g_autoptr(LsArticle) article = ls_article_new();
    article->kind = LS_PAGE_TEASER;
    article->word_count = 2;
    article->truncated = true;
    ls_article_take(&article->title, g_strdup("Käse"));
    ls_article_take(&article->text, g_strdup("Two words"));
    return ls_wire_pack_answer(article, NULL);
}

static void test_round_trip(void)
{
    g_autoptr(GBytes) answer = sample_answer();
    g_autoptr(LsArticle) article = ls_wire_unpack_answer(answer, NULL);
    g_assert_true(article->kind == LS_PAGE_TEASER && article->word_count == 2 && article->truncated);
    g_assert_cmpstr(article->title, ==, "Käse");
    g_assert_cmpstr(article->text, ==, "Two words");

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) refusal = ls_wire_pack_answer(NULL, "damaged");
    g_assert_null(ls_wire_unpack_answer(refusal, &error));
    g_assert_cmpstr(error->message, ==, "damaged");
}

static void test_damaged_answers_stay_valid(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (int i = 0; i < 5000; i++) {
        size_t length = 0;
        guint8 *bytes = g_bytes_unref_to_data(sample_answer(), &length);
        bytes[g_rand_int(random) % length] = g_rand_int(random);
        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, i % 4 ? length : g_rand_int(random) % length + 1);
        g_autoptr(GError) error = NULL;
        g_autoptr(LsArticle) article = ls_wire_unpack_answer(damaged, &error);
        g_assert_true(g_utf8_validate(article ? article->title : error->message, -1, NULL));
        g_assert_true(!article || article->kind <= LS_PAGE_PARKED);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wire/round-trip", test_round_trip);
    g_test_add_func("/wire/damaged", test_damaged_answers_stay_valid);
    return g_test_run();
}
