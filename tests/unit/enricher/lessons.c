#include "services/enricher/tags/lessons.h"
#include "meaning/vector.h"
#include "services/enricher/tags/chores.h"
#include "services/enricher/tags/word-vector.h"

#include <math.h>
#include <string.h>

#define LENGTH 384

static guint serial;

static void add_direction(float *values, guint seed, float weight)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < LENGTH; i++)
        values[i] += g_rand_boolean(dice) ? weight : -weight;
}

/* Each word of @about is a direction, and every page has one of its own too. */
static GBytes *page(const char *about)
{
    float values[LENGTH] = { 0 };
    g_auto(GStrv) words = g_strsplit(about, " ", -1);
    for (char **word = words; *word; word++)
        add_direction(values, g_str_hash(*word), 1);
    add_direction(values, ++serial, 0.7F);
    return ls_vector_pack(values, LENGTH);
}

static void teach_one(LsLessons *lessons, const char *id, const char *about, const char *gave,
                      const char *took_off)
{
    g_autoptr(GBytes) vector = page(about);
    g_auto(GStrv) given = g_strsplit(gave, ",", -1);
    g_auto(GStrv) removed = g_strsplit(took_off, ",", -1);
    ls_lessons_set(lessons, id, vector, given, removed);
}

static void teach(LsLessons *lessons, int count, const char *about, const char *gave)
{
    while (count-- > 0) {
        g_autofree char *id = g_strdup_printf("link %u", serial);
        teach_one(lessons, id, about, gave, "");
    }
}

/* A tag that is given has "+" before it, one that is near "?", and one that is refused "-". */
static void assert_judged(LsLessons *lessons, LsPupil pupil, const char *about, const char *expected)
{
    g_autoptr(GBytes) vector = page(about);
    pupil.vector = vector;
    g_autoptr(GArray) verdicts = ls_lessons_judge(lessons, &pupil);
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < verdicts->len; i++) {
        const LsVerdict *verdict = &g_array_index(verdicts, LsVerdict, i);
        g_string_append_printf(said, "%c%s", "-?+"[verdict->fit], verdict -> name);
    }
    g_assert_cmpstr(said->str, ==, expected);
}

static void assert_gets(LsLessons *lessons, const char *about, const char *expected)
{
    assert_judged(lessons, (LsPupil){ .unrelated = NAN }, about, expected);
}

static void test_three_links_are_enough(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    assert_gets(lessons, "bread", "");
    teach(lessons, 2, "bread", "Loaves");
    assert_gets(lessons, "bread", "?Loaves");
    teach_one(lessons, "third", "bread", "Loaves,loaves", "");
    g_assert_cmpuint(ls_lessons_count(lessons, "loaves"), ==, 3);
    assert_gets(lessons, "bread", "+Loaves");
    assert_gets(lessons, "taxes", "");
    g_assert_true(ls_lessons_remove(lessons, "third"));
    assert_gets(lessons, "bread", "?Loaves");
}

static void test_a_neighbouring_tag_keeps_its_pages(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    teach(lessons, 4, "code python", "py");
    teach(lessons, 4, "code rust", "rs");
    assert_gets(lessons, "code python", "+py");
    assert_gets(lessons, "code rust", "+rs");
}

static void test_tags_that_are_not_about_content(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    for (int i = 0; i < 12; i++) {
        g_autofree char *subject = g_strdup_printf("subject-%d", i);
        teach(lessons, 3, subject, "old-laptop");
    }
    teach(lessons, 3, "bread", "old-laptop,To Read,my-export,loaves");
    g_autoptr(GHashTable) imports = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(imports, "my-export");
    assert_judged(lessons, (LsPupil){ .off_topic = imports, .unrelated = NAN }, "bread", "+loaves");
    assert_gets(lessons, "subject-3", "");
}

static void test_taking_off_teaches(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    teach(lessons, 3, "two wheels road", "cycling");
    assert_gets(lessons, "two wheels road engine", "+cycling");
    teach_one(lessons, "motorbike", "two wheels road engine", "", "cycling,politics");
    assert_gets(lessons, "two wheels road engine", "-cycling-politics");
    teach_one(lessons, "motorbike", "two wheels road engine engine", "", "cycling");
    assert_gets(lessons, "two wheels road", "+cycling");
    assert_gets(lessons, "taxes", "");
}

static void test_a_model_that_puts_everything_close(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    teach(lessons, 3, "text text bread", "loaves");
    assert_gets(lessons, "text text taxes", "+loaves");
    assert_judged(lessons, (LsPupil){ .unrelated = 0.73F }, "text text taxes", "");
    assert_judged(lessons, (LsPupil){ .unrelated = 0.73F }, "text text bread", "+loaves");
}

static void test_vectors_of_another_length(void)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(LS_SPACE_MEANING);
    teach(lessons, 3, "bread", "loaves");
    g_autoptr(GBytes) odd = g_bytes_new("abc", 3);
    ls_lessons_set(lessons, "odd", odd, (char *[]){ "loaves", NULL }, (char *[]){ NULL });
    g_assert_cmpuint(ls_lessons_size(lessons), ==, 3);
    g_autoptr(GArray) verdicts = ls_lessons_judge(lessons, &(LsPupil){ odd });
    g_assert_cmpuint(verdicts->len, ==, 0);
}

static void test_word_vectors(void)
{
    g_autoptr(GBytes) loaf =
        ls_word_vector("Sourdough loaves", "", "Feed the starter, and then knead the dough.", "en");
    g_autoptr(GBytes) rolls =
        ls_word_vector("Rolls of sourdough", "", "Kneading doughs with a starter", NULL);
    g_autoptr(GBytes) taxes =
        ls_word_vector("Tax returns", "", "File the form, and then pay the bill.", "en");
    g_assert_cmpfloat(ls_vector_cosine(loaf, rolls), >, 0.4);
    g_assert_cmpfloat(ls_vector_cosine(loaf, taxes), <, 0.1);
    g_assert_null(ls_word_vector("", "", "and the 12", "en"));
}

static void test_chores(void)
{
    g_auto(GStrv) chores =
        g_strsplit("To Read|toread|read_later|!todo|Bookmarks bar|Other Bookmarks|Lesezeichenleiste|"
                   "imported|pocket-import|import-2024-01|via:someone|2024|⭐|Favourites|unsorted",
                   "|", -1);
    for (char **name = chores; *name; name++)
        g_assert_true(ls_tag_is_chore(*name));
    g_auto(GStrv) subjects =
        g_strsplit("bread|tools|tomatoes|reading|watches|testing|news|3d|c++|import-duties|日本", "|", -1);
    for (char **name = subjects; *name; name++)
        g_assert_false(ls_tag_is_chore(*name));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lessons/three-links", test_three_links_are_enough);
    g_test_add_func("/lessons/neighbours", test_a_neighbouring_tag_keeps_its_pages);
    g_test_add_func("/lessons/not-content", test_tags_that_are_not_about_content);
    g_test_add_func("/lessons/taking-off", test_taking_off_teaches);
    g_test_add_func("/lessons/other-scale", test_a_model_that_puts_everything_close);
    g_test_add_func("/lessons/other-length", test_vectors_of_another_length);
    g_test_add_func("/lessons/word-vectors", test_word_vectors);
    g_test_add_func("/lessons/chores", test_chores);
    return g_test_run();
}
