#include "subjects/tags/doubles.h"

static void assert_pairs(const char *pairs, bool are_doubles)
{
    g_auto(GStrv) each = g_strsplit(pairs, " ", -1);
    for (char **pair = each; *pair; pair++) {
        g_auto(GStrv) names = g_strsplit(*pair, "=", 2);
        /* A look-up goes from either one. */
        for (int side = 0; side < 2; side++) {
            g_autoptr(GPtrArray) doubles = ls_tag_doubles(names[side]);
            g_autofree char *other = ls_tag_letters(names[!side]);
            if (g_ptr_array_find_with_equal_func(doubles, other, g_str_equal, NULL) != are_doubles)
                g_error("wrong from side %d: %s", side, *pair);
        }
        g_assert_true(ls_tags_are_doubles(names[0], names[1]) == are_doubles);
    }
}

static void test_doubles(void)
{
    assert_pairs(
        "ev=electric-vehicles EVs=Electric_Cars hr=human-resources game=gaming games=gaming run=running "
        "board-games=board-gaming investing=investments e-commerce=ecommerce k8s=Kubernetes cook=cooking "
        "movies=film c++=cpp garden=gardening blog=blogging",
        true);
}

static void test_different_tags(void)
{
    assert_pairs(
        "hr=home-repair car=caring plane=planning train=training book=booking market=marketing c=c++ k=king "
        "java=javascript str=string spr=spring state=statement wed=wedding rust=rusting =ing 日本=日本語",
        false);
}

static void test_initials(void)
{
    g_autofree char *initials = ls_tag_initials("Öffentlicher Personen_nahverkehr");
    g_assert_cmpstr(initials, ==, "öpn");
    g_assert_null(ls_tag_initials("bread"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/doubles/same", test_doubles);
    g_test_add_func("/doubles/different", test_different_tags);
    g_test_add_func("/doubles/initials", test_initials);
    return g_test_run();
}
