#include "subjects/words/stem.h"

#include <string.h>

static void assert_words(const char *text, const char *expected)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);)
        g_string_append_printf(words, "%s%s", words->len > 0 ? " " : "", word.text);
    g_autofree char *composed = g_utf8_normalize(words->str, -1, G_NORMALIZE_NFC);
    g_assert_cmpstr(composed, ==, expected);
}

static void test_folding(void)
{
    assert_words("L'Économie du CAFE\u0301", "l economie du cafe");
    assert_words("Straße Łódź Œuvre İstanbul ΟΔΌΣ οδός", "strasse lodz oeuvre istanbul οδοσ οδοσ");
    assert_words("ＡＢＣ ﬁne hy\u00ADphen Ёлка НОВЫЙ", "abc fine hyphen елка новый");
    assert_words("C, C++17, C#; page#top a#b notepad++", "c c++ 17 c# page top a b notepad");
    assert_words("moss🌿\uFE0F… — \u0301", "moss 🌿");
}

static void test_unspaced_scripts(void)
{
    assert_words("数据库sql笔记。我", "数据 据库 库 sql 笔记 记 我");
    assert_words("ﾃﾞｰﾀ", "デー ータ タ");
    assert_words("\u1112\u1161\u11AB글", "한글 글");
}

static void test_stems(void)
{
    g_assert_cmpstr(ls_stem(ls_stem_language(NULL), "running").text, ==, "run");
    g_assert_cmpstr(ls_stem(ls_stem_language("de"), "hauser").text, ==, "haus");
    for (const char *const *language = ls_stem_languages; *language; language++)
        g_assert_true(g_str_has_suffix(ls_stem(language, "42").text, "42"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/folding", test_folding);
    g_test_add_func("/words/unspaced-scripts", test_unspaced_scripts);
    g_test_add_func("/words/stems", test_stems);
    return g_test_run();
}
