#include "services/enricher/builtin/builtin.h"
#include "common/config.h"
#include "common/text.h"
#include "meaning/files.h"
#include "services/enricher/builtin/cues.h"
#include "services/enricher/plain.h"
#include "subjects/tags/slug.h"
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

static void test_a_word_in_another_sense_is_no_subject(void)
{
    LsPageFacts page =
        page_of("Interior design in rust and cream",
                "Good interior design begins with the rug. A rust rug warms a living room, and the "
                "wallpaper should follow it. Interior design is mostly restraint.");
    g_autofree char *tags = tags_of(&page, NULL);
    g_assert_cmpstr(tags, ==, "|interior-design|home|");
}

static void test_declared_keywords_section_and_site_count(void)
{
    LsPageFacts page = page_of("Recoverable failures", "Most failures are not serious enough to stop for.");
    g_autofree char *before = tags_of(&page, NULL);
    g_assert_null(strstr(before, "|rust|"));
    page.keywords = "cargo, crates";
    page.site_name = "The Rust Programming Language";
    assert_tagged(page, "|rust|");
    page = page_of("Sunday", "It rained, and nobody went out.");
    page.section = "Parenting";
    page.keywords = "toddlers";
    assert_tagged(page, "|parenting|");
}

static void test_code_and_asides_make_no_tags(void)
{
    g_autoptr(GString) text = g_string_new("Zig is a small language. I like Zig, and Dave likes Zig too.\n");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(text, "const item%d = div class honorable mentions\n", i);
    LsPageFacts page = page_of("Thoughts on Zig", text->str);
    g_autofree char *tags = tags_of(&page, NULL);
    g_assert_cmpstr(tags, ==, "|zig|programming|");
}

static void test_subjects_are_well_formed(void)
{
    const GPtrArray *subjects = ls_listed_subjects();
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subjects->len; i++) {
        const LsListedSubject *subject = subjects->pdata[i];
        g_autofree char *slug = ls_tag_slug(subject->name);
        g_assert_cmpstr(slug, ==, subject->name);
        if (!g_hash_table_add(keys, ls_tag_key(subject->name)))
            g_test_fail_printf("%s is listed twice", subject->name);
    }
    for (guint i = 0; i < subjects->len; i++) {
        const char *broader = ((const LsListedSubject *)subjects->pdata[i])->broader;
        g_autofree char *key = broader ? ls_tag_key(broader) : NULL;
        if (key && !g_hash_table_contains(keys, key))
            g_test_fail_printf("%s is not listed", broader);
    }
}

static void assert_brief(LsPageFacts page, const char *brief)
{
    g_autoptr(LsAnalysis) analysis = ls_analyse(&page);
    g_assert_cmpstr(analysis->summaries.brief, ==, brief);
}

#define HOOK "If you have ever killed a fern, you are in good company with all of us."
#define POINT "This guide explains how to water and feed ferns so that they last through a dry winter."
#define QUESTION \
    "My fern drops its fronds every winter, although I water it twice a week. What am I doing wrong?"

static void test_the_point_is_preferred(void)
{
    LsPageFacts page = page_of("Keeping ferns through the winter",
                               HOOK " They also look lovely beside a winter fire, as ferns do.\n" POINT);
    assert_brief(page, POINT);
    page.description = HOOK;
    assert_brief(page, POINT);
    page.description = "How often to water ferns in a dry winter, and when to feed and mist them. Free "
                       "shipping and returns!";
    assert_brief(page, "How often to water ferns in a dry winter, and when to feed and mist them.");

    assert_brief(page_of("Fern drops fronds",
                         "ann · 2024-05-03\n" QUESTION "\nIt stands by the window in the "
                         "hall, next to the radiator.\nbo · 2024-05-04\nA fern drops fronds "
                         "when the air is dry, so move the fern."),
                 QUESTION);
    assert_brief(page_of("Ferns", "Boston fern, large\n$24.00\nAdd\nStaghorn fern on cork\n$38.00"),
                 "Boston fern, large; Staghorn fern on cork");
}

static char *tags_by_meaning(LsEmbedder *embedder, LsPageFacts page)
{
    g_autofree char *text = g_strconcat(page.title, ". ", page.text, NULL);
    g_autoptr(GPtrArray) vectors =
        ls_embedder_embed(embedder, (const char *[]){ text }, 1, LS_LANE_LIVE, NULL);
    g_autoptr(LsVocabulary) empty = ls_vocabulary_new();
    g_autoptr(LsAnalysis) analysis = ls_analyse_meaning(&page, embedder, vectors->pdata[0]);
    g_autoptr(GPtrArray) tags = ls_analysis_tags(analysis, empty);
    return joined(tags);
}

static void test_meaning_decides(void)
{
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(NULL);
    if (!embedder) {
        g_test_skip("the model is neither in LIFESTREAM_TEST_MODEL nor in ../shared/models");
        return;
    }
    /* Most of its cues are those of cycling. */
    LsPageFacts page =
        page_of("Ducati Monster review",
                "The Ducati is a naked bike with a 937 cc twin, and riders will love its throttle. "
                "The saddle is low, the brake pedal is firm, and the bike is steady on gravel.");
    g_autofree char *tags = tags_by_meaning(embedder, page);
    g_assert_true(g_str_has_prefix(tags, "motorcycles"));

    page = page_of("Mietpreisbremse beschlossen", GERMAN);
    g_autofree char *by_meaning = tags_by_meaning(embedder, page);
    g_autofree char *by_words = tags_of(&page, NULL);
    g_autofree char *framed = g_strconcat("|", by_meaning, "|", NULL);
    g_assert_cmpstr(framed, ==, by_words);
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
    g_test_set_nonfatal_assertions();
    g_unsetenv("LIFESTREAM_EMBED_URL");
    g_autofree char *shared = g_build_filename(ls_text_or(g_getenv("LIFESTREAM_TEST_SHARED"), "../shared"),
                                               "models", LS_MODEL_NAME, NULL);
    g_setenv("LIFESTREAM_MODEL_DIR", ls_text_or(g_getenv("LIFESTREAM_TEST_MODEL"), shared), true);
    g_assert_true(ls_settings_load(NULL));
    g_test_add_func("/builtin/topics", test_topics);
    g_test_add_func("/builtin/senses", test_a_word_in_another_sense_is_no_subject);
    g_test_add_func("/builtin/declared", test_declared_keywords_section_and_site_count);
    g_test_add_func("/builtin/debris", test_code_and_asides_make_no_tags);
    g_test_add_func("/builtin/subjects", test_subjects_are_well_formed);
    g_test_add_func("/builtin/point", test_the_point_is_preferred);
    g_test_add_func("/builtin/meaning", test_meaning_decides);
    g_test_add_func("/builtin/no-text", test_links_without_text);
    g_test_add_func("/builtin/library", test_library_is_preferred);
    g_test_add_func("/builtin/summaries", test_summaries);
    g_test_add_func("/builtin/languages", test_languages);
    g_test_add_func("/builtin/any-text", test_any_text_gives_a_bounded_result);
    return g_test_run();
}
