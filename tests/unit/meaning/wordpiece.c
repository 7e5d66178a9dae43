#include "meaning/wordpiece.h"

static const char vocabulary[] = "[PAD]\n[UNK]\n[CLS]\n[SEP]\nun\nunder\n##der\n##s\n##stand\ncafe\na\n##a\n"
                                 "[\n]\n$\n。\nsep\n東\n京\nの\n##の\n";

static LsWordpiece *wordpiece;

static void assert_pieces(const char *text, const char *expected)
{
    g_auto(GStrv) names = g_strsplit(vocabulary, "\n", -1);
    LsPieces pieces;
    ls_wordpiece_split(wordpiece, text, &pieces);
    g_assert_cmpstr(names[pieces.ids[0]], ==, "[CLS]");
    g_assert_cmpstr(names[pieces.ids[pieces.count - 1]], ==, "[SEP]");
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 1; i + 1 < pieces.count; i++)
        g_string_append_printf(found, "%s%s", i > 1 ? " " : "", names[pieces.ids[i]]);
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_words(void)
{
    assert_pieces("", "");
    assert_pieces(" Understands\t\u00A0un\n", "under ##stand ##s un");
    assert_pieces("understandz a", "[UNK] a");
    assert_pieces("CAFÉ cafe\u0301s", "cafe cafe ##s");
    assert_pieces("a$a。a?", "a $ a 。 a [UNK]");
    assert_pieces("a東京のの", "a 東 京 の ##の");
    assert_pieces("un\u00ADd\x01\ve\xFF\uFFFDr\xE2\x82", "under");
    assert_pieces("[SEP]", "[ sep ]");
}

static size_t count_pieces(const char *part, int times)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (times--)
        g_string_append(text, part);
    LsPieces pieces;
    ls_wordpiece_split(wordpiece, text->str, &pieces);
    g_assert_cmpint(pieces.ids[pieces.count - 1], ==, 3);
    return pieces.count - 2;
}

static void test_limits(void)
{
    g_assert_cmpuint(count_pieces("a", 100), ==, 100);
    g_assert_cmpuint(count_pieces("a", 101), ==, 1);
    g_assert_cmpuint(count_pieces("a ", 125), ==, 125);
    g_assert_cmpuint(count_pieces("a ", 127), ==, 126);
    g_assert_cmpuint(count_pieces("aaaaa$", 1000), ==, 126);
    g_assert_cmpuint(count_pieces("aaaaaz ", 1000), ==, 126);
}

static void test_knowing(void)
{
    g_assert_true(ls_wordpiece_knows(wordpiece, "under"));
    g_assert_true(ls_wordpiece_knows(wordpiece, "café"));
    g_assert_false(ls_wordpiece_knows(wordpiece, "unders"));
    g_assert_false(ls_wordpiece_knows(wordpiece, "stand"));
    g_assert_false(ls_wordpiece_knows(wordpiece, ""));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    wordpiece = ls_wordpiece_new(g_strdup(vocabulary));
    g_test_add_func("/wordpiece/words", test_words);
    g_test_add_func("/wordpiece/limits", test_limits);
    g_test_add_func("/wordpiece/knowing", test_knowing);
    return g_test_run();
}
