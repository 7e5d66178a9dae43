#include "import/read/formats/karakeep-query.h"

static void expect(const char *theirs, const char *expected)
{
    g_autoptr(json_t) lists =
        json_pack(/* clang-format off */
        "{s:[{s:s}], s:[{s:s}, {s:s}], s:[{s:s}], s:[{s:s}]}",
        "Bread", "tag", "Food/Bread",
        "Old ones", "tag", "Home/Old ones", "tag", "Work/Old ones",
        "Either", "query", "#a or #b",
        "Loop", "query", "#a list:Loop"); /* clang-format on */
    g_auto(LsKarakeepQuery) query = ls_karakeep_translate(theirs, lists);
    g_assert_true(!query.q != !query.problem);
    g_assert_cmpstr(query.q ? query.q : query.problem, ==, expected);
}

static void test_terms(void)
{
    expect("#baking -is:archived !tag:\"rye bread\"", "#baking -is:archived -#\"rye bread\"");
    expect("is:text or is:media or -is:broken", "type:note or type:file or -(is:failed or is:dead)");
    expect("url:github.com -url:https://www.example.org/", "site:github.com -site:example.org");
    expect("age:<2w age:>1y -after:2024-01-31",
           "after:\"2 weeks ago\" before:\"1 years ago\" -after:2024-01-31");
}

static void test_it_reads_from_left_to_right(void)
{
    expect("#a or #b and #c", "(#a or #b) #c");
    expect("#a #b OR #c or #d #e or #f", "(#a #b or #c or #d) #e or #f");
    expect("#a AND (#b or #c)", "#a (#b or #c)");
}

static void test_lists(void)
{
    expect("-list:Bread", "-#Food/Bread");
    expect("list:\"Old ones\"", "(#\"Home/Old ones\" or #\"Work/Old ones\")");
    expect("-list:Either #c", "-(#a or #b) #c");
    expect("list:Loop", "it has too many terms, or names itself");
}

static void test_what_does_not_translate_is_named(void)
{
    expect("#a feed:\"The Tides\"", "nothing here matches feed:\"The Tides\"");
    expect("-is:inlist", "nothing here matches -is:inlist");
    expect("url:/blog/", "nothing here matches url:/blog/");
    expect("list:Gone", "nothing here matches list:Gone");
    expect("age:<", "nothing here matches age:<");
    static const char *const broken[] = { "", "(#a", "#a)", "#a or ", "()" };
    for (size_t i = 0; i < G_N_ELEMENTS(broken); i++)
        expect(broken[i], "its query cannot be read");
    g_autofree char *deep = g_strnfill(100000, '(');
    expect(deep, "it has too many terms, or names itself");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/searches/karakeep/terms", test_terms);
    g_test_add_func("/searches/karakeep/left-to-right", test_it_reads_from_left_to_right);
    g_test_add_func("/searches/karakeep/lists", test_lists);
    g_test_add_func("/searches/karakeep/what-does-not-translate", test_what_does_not_translate_is_named);
    return g_test_run();
}
