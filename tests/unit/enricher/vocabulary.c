#include "services/enricher/vocabulary.h"
#include "tests/unit/enricher/support.h"

static void assert_folds(const LsVocabulary *vocabulary, const char *names, const char *expected)
{
    g_auto(GStrv) split = g_strsplit(names, "|", -1);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (char **name = split; *name; name++)
        g_ptr_array_add(list, *name);
    g_autoptr(GPtrArray) tags = ls_vocabulary_fold(vocabulary, list);
    g_autofree char *folded = joined(tags);
    g_assert_cmpstr(folded, ==, expected);
}

static void test_near_duplicates(void)
{
    g_autoptr(LsVocabulary) vocabulary = ls_vocabulary_new();
    ls_vocabulary_add(vocabulary, "machine-learning", "machine-learning", LS_TAG_MODEL);
    ls_vocabulary_add(vocabulary, "database", "Databases", LS_TAG_USER);
    assert_folds(vocabulary, "Machine Learning|machine_learning|#machine-learning||c++|c#|c",
                 "machine-learning|c++|c#|c");
    assert_folds(vocabulary, "cities|database|city", "Databases|cities");
}

static void test_new_tags_are_capped(void)
{
    g_autoptr(LsVocabulary) vocabulary = ls_vocabulary_new();
    ls_vocabulary_add(vocabulary, "known", "known", LS_TAG_BUILTIN);
    ls_vocabulary_add(vocabulary, "mine", "mine", LS_TAG_USER);
    assert_folds(vocabulary, "a|b|c|d|e|f|g|h|known|mine", "mine|a|b|c|d|e|known");
}

static void test_removed_tags_stay_away(void)
{
    g_autoptr(LsVocabulary) vocabulary = ls_vocabulary_new();
    ls_vocabulary_add(vocabulary, "ml", "ai", LS_TAG_USER);
    ls_vocabulary_add(vocabulary, "js", "javascript", LS_TAG_USER);
    assert_folds(vocabulary, "ml|ai|js", "ai|javascript");
    ls_vocabulary_bar(vocabulary, "AI");
    ls_vocabulary_bar(vocabulary, "js");
    ls_vocabulary_bar(vocabulary, "Ferns");
    assert_folds(vocabulary, "ml|ai|js|javascript|fern|moss", "moss");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/vocabulary/near-duplicates", test_near_duplicates);
    g_test_add_func("/vocabulary/cap", test_new_tags_are_capped);
    g_test_add_func("/vocabulary/removed", test_removed_tags_stay_away);
    return g_test_run();
}
