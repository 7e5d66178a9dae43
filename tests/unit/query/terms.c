#include "common/error.h"
#include "query/search/match.h"
#include "query/search/tsquery.h"

#include <string.h>

static void assert_form(const char *text, LsTsqueryForm form, const char *expected)
{
    g_autoptr(LsTerm) term = ls_term_parse(text, NULL);
    g_autofree char *query = ls_tsquery(term, form, (char *[]){ NULL });
    g_assert_cmpstr(query, ==, expected);
}

static void test_structure(void)
{
    assert_form("a b OR c", LS_TSQUERY_NUMBERS, "(((1&2)|3))");
    assert_form("a -(b or -c) ((d", LS_TSQUERY_NUMBERS, "(1&!2&3&4)");
    assert_form(") a () - or )", LS_TSQUERY_NUMBERS, "(1)");
    assert_form("wiki/Moss_(plant) -(a b)", LS_TSQUERY_NUMBERS, "(1&(!2|!3))");
    assert_form("  ", LS_TSQUERY_NUMBERS, NULL);
}

static void test_forms(void)
{
    assert_form("walls", LS_TSQUERY_EXACT, "(('walls':*|'wall'|'^walls':*|'^wall'))");
    assert_form("\"a b\"", LS_TSQUERY_EXACT, "(('a'<->'b'|'^a'<->'^b'))");
    assert_form("#it's\\ -\"a b\" (#x or is:read)", LS_TSQUERY_LOOSE, "(('#it\\'s\\\\'))");
    assert_form("#a -#b site:www.c.org", LS_TSQUERY_TRACE, "(('#a')|('@org.c.':*))");
}

static char *random_text(GRand *chance, int count)
{
    static const char *const pieces[] = {
        "moss",   "mosses ", "or ", " ",   "\n",    "-",       "(",
        ")",      "\"",      "#",   "is:", "read ", "site:",   "é",
        "\u0301", "数",      "据",  "c++", "🌿",     "http://", "averylongwordindeed"
    };
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(chance, 0, count); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(chance, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static char *join_parts(const json_t *parts)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(parts); i++)
        g_string_append(text, ls_json_text(json_array_get(parts, i), "text"));
    return g_string_free(text, FALSE);
}

static void test_marking_keeps_any_text(void)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(22);
    for (int round = 0; round < 3000; round++) {
        g_autofree char *query = random_text(chance, 8);
        g_autofree char *text = random_text(chance, 150);
        g_autoptr(GError) error = NULL;
        g_autoptr(LsTerm) term = ls_term_parse(query, &error);
        if (!term) {
            g_assert_error(error, LS_ERROR, LS_ERROR_INVALID);
            continue;
        }
        g_autoptr(GPtrArray) sought = ls_term_sought(term);
        g_autoptr(json_t) entry = json_pack("{s:s, s:s}", "title", text, "text_content", text);
        ls_match_mark(sought, entry);
        g_autofree char *title = join_parts(json_object_get(entry, "marked_title"));
        g_autofree char *snippet = join_parts(json_object_get(entry, "snippet"));
        g_assert_cmpstr(title, ==, text);
        g_assert_cmpuint(strlen(snippet), <, 230);
        g_assert_true(!*snippet == !*text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terms/structure", test_structure);
    g_test_add_func("/terms/forms", test_forms);
    g_test_add_func("/terms/marking-keeps-any-text", test_marking_keeps_any_text);
    return g_test_run();
}
