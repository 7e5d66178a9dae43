#include "services/enricher/builtin/builtin.h"
#include "services/enricher/plain.h"
#include "tests/unit/enricher/support.h"

#include <string.h>

#define LEAD \
    "A sourdough starter is a culture of wild yeast that raises bread without any help from a packet."
#define ENGLISH                                                                                            \
    "Subscribe to our newsletter for more about sourdough bread!\nGetting started\n" LEAD                  \
    " Dr. Moss feeds her sourdough starter with rye flour at 7 a.m. every day. It smells sour.\n"          \
    "The dough rests overnight, and the rye flour gives the loaf a darker crust. Bake the bread in a hot " \
    "oven until the crust sounds hollow.\nif (ready) { bake(loaf); }."
#define GERMAN                                                                                     \
    "Der Bundestag hat am 3. Mai eine neue Mietpreisbremse beschlossen. "                          \
    "Die Koalition will damit Mieter in großen Städten schützen, "                              \
    "in denen die Mieten seit Jahren steigen. "                                                    \
    "Vermieter halten die Mietpreisbremse für falsch, weil dadurch keine neue Wohnung entsteht. " \
    "Die Opposition im Parlament fordert mehr Wohnraum."
#define JAPANESE \
    "データベースは情報を整理して保存する仕組みです。データベースのインデックスを使うと検索が速くなります。"

static char *tags_of(const LsPageFacts *page, const LsVocabulary *vocabulary)
{
    g_autoptr(LsVocabulary) empty = ls_vocabulary_new();
    g_autoptr(LsAnalysis) analysis = ls_analyse(page);
    g_autoptr(GPtrArray) tags = ls_analysis_tags(analysis, vocabulary ? vocabulary : empty);
    g_autofree char *list = joined(tags);
    return g_strconcat("|", list, "|", NULL);
}

static void assert_tagged(LsPageFacts page, const char *tag)
{
    g_autofree char *tags = tags_of(&page, NULL);
    if (!strstr(tags, tag))
        g_test_fail_printf("%s is not among %s", tag, tags);
}

static void test_topics(void)
{
    assert_tagged(page_of("How to keep a sourdough starter", ENGLISH), "|bread|");
    assert_tagged(page_of("How to keep a sourdough starter", ENGLISH), "|sourdough-starter|");
    assert_tagged(page_of("Mietpreisbremse beschlossen", GERMAN), "|mietpreisbremse|");
    assert_tagged(page_of("Mietpreisbremse beschlossen", GERMAN), "|real-estate|");
    assert_tagged(page_of("データベース入門", JAPANESE), "|データベース|");
    assert_tagged(page_of("Why C++ and Node.js differ", ""), "|c++|");
    assert_tagged(page_of("Why C++ and Node.js differ", ""), "|node.js|");
}

static void test_links_without_text(void)
{
    LsPageFacts page = page_of("", "");
    g_autofree char *nothing = tags_of(&page, NULL);
    g_assert_cmpstr(nothing, ==, "||");
    page.url = "https://example.com/2024/05/the-lichen_1280x720.jpg?token=secret";
    page.media_type = "image/jpeg";
    g_autofree char *tags = tags_of(&page, NULL);
    g_assert_cmpstr(tags, ==, "|image|lichen|");
}

static void test_library_is_preferred(void)
{
    LsPageFacts page = page_of("How to keep a sourdough starter", ENGLISH);
    g_autoptr(LsVocabulary) vocabulary = ls_vocabulary_new();
    ls_vocabulary_add(vocabulary, "sourdough-starter", "Sourdough Starter", LS_TAG_USER);
    ls_vocabulary_add(vocabulary, "travel", "travel", LS_TAG_USER);
    ls_vocabulary_bar(vocabulary, "baking");
    g_autofree char *tags = tags_of(&page, vocabulary);
    g_assert_nonnull(strstr(tags, "|Sourdough Starter|"));
    g_assert_null(strstr(tags, "travel"));
    g_assert_null(strstr(tags, "baking"));
}

static void test_summaries(void)
{
    LsPageFacts page = page_of("How to keep a sourdough starter", ENGLISH);
    page.description =
        "The friendliest magazine on the whole internet, written daily for curious people since 1999.";
    g_autoptr(LsAnalysis) analysis = ls_analyse(&page);
    g_assert_cmpstr(analysis->summaries.brief, ==, LEAD);
    g_assert_true(g_str_has_prefix(analysis->summaries.full, LEAD " Dr. Moss feeds her"));
    g_assert_nonnull(strstr(analysis->summaries.full, "7 a.m. every day."));
    g_assert_null(strstr(analysis->summaries.full, "{"));

    page.description = "Feed a sourdough starter with rye flour, and it raises bread every day. Then the ...";
    g_autoptr(LsAnalysis) described = ls_analyse(&page);
    g_assert_cmpstr(described->summaries.brief, ==,
                    "Feed a sourdough starter with rye flour, and it raises bread every day.");

    page = page_of("Mietpreisbremse", GERMAN);
    g_autoptr(LsAnalysis) german = ls_analyse(&page);
    g_assert_true(g_str_has_prefix(german->summaries.full, "Der Bundestag hat am 3. Mai eine"));
}

static void test_languages(void)
{
    static const char *const cases[][3] = {
        { ENGLISH, "", "en" },      { GERMAN, "en", "de" }, { JAPANESE, "", "ja" },
        { "Pizza", "it-IT", "it" }, { "12 34", "", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LsPageFacts page = page_of("", cases[i][0]);
        page.language = cases[i][1];
        LsLanguage language = ls_language_detect(&page);
        g_assert_cmpstr(language.code, ==, cases[i][2]);
    }
}

static void test_any_text_gives_a_bounded_result(void)
{
    static const char *const pieces[] = { "Moss", "moss", "the", " ",      " ",  " ", ". ",     "\n",  "。",
                                          "苔",   "ก",    "é",   "\u00ad", "’s", "-", "C",      "++",  "#",
                                          "\"",   "1",    "?",   "\x1b",   "İ",  "😀", "\u0301", GERMAN };
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    g_autoptr(LsVocabulary) vocabulary = ls_vocabulary_new();
    for (int round = 0; round < 1500; round++) {
        g_autofree char *title = jumble(dice, pieces, G_N_ELEMENTS(pieces), round % 9);
        g_autofree char *text =
            jumble(dice, pieces, G_N_ELEMENTS(pieces) - round % 2, round % 100 ? round % 90 : 20000);
        LsPageFacts page = page_of(title, text);
        page.description = page.url = title;
        g_autoptr(LsAnalysis) analysis = ls_analyse(&page);
        g_autoptr(GPtrArray) tags = ls_analysis_tags(analysis, vocabulary);
        g_autofree char *list = joined(tags);
        g_assert_cmpuint(tags->len, <=, LS_MOST_MACHINE_TAGS);
        g_assert_true(g_utf8_validate(list, -1, NULL) && !strpbrk(list, " \n\x1b"));
        g_assert_true(g_utf8_validate(analysis->summaries.full, -1, NULL));
        g_assert_null(strpbrk(analysis->summaries.full, "\n\x1b"));
        g_assert_cmpint(g_utf8_strlen(analysis->summaries.brief, -1), <=, LS_SUMMARY_SHORT_CHARACTERS);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/builtin/topics", test_topics);
    g_test_add_func("/builtin/no-text", test_links_without_text);
    g_test_add_func("/builtin/library", test_library_is_preferred);
    g_test_add_func("/builtin/summaries", test_summaries);
    g_test_add_func("/builtin/languages", test_languages);
    g_test_add_func("/builtin/any-text", test_any_text_gives_a_bounded_result);
    return g_test_run();
}
