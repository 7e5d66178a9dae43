#include "subjects/tags/slug.h"

static void test_slugs(void)
{
    static const char *const cases[][2] = {
        { "Machine Learning", "machine-learning" },
        { "machine_learning", "machine-learning" },
        { " # #machine -- learning\n", "machine-learning" },
        { "Machine\u00a0\u2013 Learning", "machine-learning" },
        { "C++", "c++" },
        { "#C#", "c#" },
        { ".NET", ".net" },
        { "R&D", "r&d" },
        { "CAFE\u0301", "caf\u00e9" },
        { "Straße", "strasse" },
        { "ＡＩ", "ai" },
        { "so\u00adft\u202e", "soft" },
        { "\u2b50\ufe0f", "\u2b50" },
        { "数据库", "数据库" },
        { "a\xff", "a\ufffd" },
        { "# -_", "" },
        { "", "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *slug = ls_tag_slug(cases[i][0]);
        g_assert_cmpstr(slug, ==, cases[i][1]);
    }
}

static void compare_keys(const char *const (*pairs)[2], size_t count, gboolean equal)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *one = ls_tag_key(pairs[i][0]);
        g_autofree char *other = ls_tag_key(pairs[i][1]);
        if (g_str_equal(one, other) != equal)
            g_test_fail_printf("%s gives %s, and %s gives %s", pairs[i][0], one, pairs[i][1], other);
    }
}

static void test_keys(void)
{
    static const char *const same[][2] = {
        { "Neural Networks", "neural-network" },
        { "cities", "city" },
        { "movies", "movie" },
        { "caches", "cache" },
        { "batches", "batch" },
        { "classes", "class" },
        { "viruses", "virus" },
        { "houses", "house" },
        { "buses", "bus" },
        { "GPUs", "gpu" },
        { "APIs", "api" },
        { "tomatoes", "tomato" },
        { "chef knives", "chef-knife" },
        { "mice", "mouse" },
        { "analyses", "analysis" },
        { "cafés", "café" },
    };
    static const char *const different[][2] = {
        { "news", "new" }, { "https", "http" }, { "ios", "io" },     { "css", "cs" },
        { "c++", "c" },    { "c#", "c" },       { "plane", "plan" }, { "canvas", "canva" },
    };
    compare_keys(same, G_N_ELEMENTS(same), TRUE);
    compare_keys(different, G_N_ELEMENTS(different), FALSE);
}

static void test_slug_is_its_own_slug(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    static const int ceilings[] = { 0x80, 0x80, 0x500, 0x3400 };
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int i = 0; i < 6; i++)
            g_string_append_unichar(name, g_rand_int_range(dice, 1, ceilings[g_rand_int(dice) % 4]));
        g_autofree char *slug = ls_tag_slug(name->str);
        g_autofree char *again = ls_tag_slug(slug);
        g_assert_cmpstr(again, ==, slug);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tag/slugs", test_slugs);
    g_test_add_func("/tag/keys", test_keys);
    g_test_add_func("/tag/slug-is-its-own-slug", test_slug_is_its_own_slug);
    return g_test_run();
}
