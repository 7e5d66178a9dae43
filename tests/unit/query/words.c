#include "subjects/words/document.h"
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
    g_assert_cmpstr(ls_stem(ls_stem_language("de"), "hauser").text, ==, ":de:haus");
    for (const char *const *language = ls_stem_languages; *language; language++)
        g_assert_true(g_str_has_suffix(ls_stem(language, "42").text, "42"));
}

static guint read_uint16(const char **at)
{
    *at += 2;
    return (guint)((guchar)(*at)[-2] << 8 | (guchar)(*at)[-1]);
}

/* What PostgreSQL demands of a tsvector. Anything else would make its event a dead letter. */
static void assert_acceptable(const GString *vector)
{
    const char *at = vector->str;
    guint count = read_uint16(&at) << 16;
    count |= read_uint16(&at);
    size_t stored = 0;
    for (const char *previous = ""; count > 0; count--) {
        g_assert_true(g_utf8_validate(at, -1, NULL));
        g_assert_cmpstr(previous, <, at);
        previous = at;
        at += strlen(at) + 1;
        guint positions = read_uint16(&at);
        g_assert_cmpuint(positions, <=, 256);
        stored += strlen(previous) + 1 + 2 * (size_t)(positions + 1);
        for (guint last = 0; positions > 0; positions--) {
            guint position = read_uint16(&at) & 0x3FFF;
            g_assert_cmpuint(position, >, last);
            last = position;
        }
    }
    g_assert_true(at == vector->str + vector->len);
    g_assert_cmpuint(stored, <, 1 << 20);
}

static void test_any_text_gives_a_valid_vector(void)
{
    static const struct {
        gint32 first, last;
        int gap;
    } alphabets[] = {
        { 'a', 'c', 2 }, { 'a', 'z', 4 }, { 1, 0x3000, 90 }, { 0x4E00, 0x9FFF, 50 }, { 0xE000, 0x1FFFF, 9 }
    };
    g_autoptr(GRand) chance = g_rand_new_with_seed(13);
    for (size_t i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        while (text->len < 600000)
            g_string_append_unichar(
                text, g_rand_int_range(chance, 0, alphabets[i].gap) == 0
                          ? ' '
                          : (gunichar)g_rand_int_range(chance, alphabets[i].first, alphabets[i].last + 1));
        Ls__AnnotationAdded annotation = { .quote = text->str, .note = text->str };
        g_autoptr(LsSearchable) searchable = ls_searchable_annotation(&annotation);
        searchable->language = ls_stem_language("ru");
        g_autoptr(GString) vector = ls_document_vector(searchable);
        assert_acceptable(vector);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/folding", test_folding);
    g_test_add_func("/words/unspaced-scripts", test_unspaced_scripts);
    g_test_add_func("/words/stems", test_stems);
    g_test_add_func("/words/any-text-gives-a-valid-vector", test_any_text_gives_a_valid_vector);
    return g_test_run();
}
