#include "common/error.h"
#include "query/search/match.h"

#include <string.h>

static void append_leaf(GString *out, const LsTerm *leaf)
{
    g_string_append(out, leaf->titles_only ? "title:" : leaf->state ? leaf->state->name : "");
    for (guint i = 0; i < leaf->words->len; i++)
        g_string_append_printf(out, "%s%s", i > 0 ? "_" : "", (char *)leaf->words->pdata[i]);
    g_string_append_printf(out, "%s%s", leaf->stems ? "~" : "", leaf->prefix ? "*" : "");
    for (guint i = 0; i < leaf->facets->len; i++)
        g_string_append(out, leaf->facets->pdata[i]);
    if (leaf->facet_start)
        g_string_append_printf(out, "[%s*]", leaf->facet_start);
}

static GString *append_term(GString *out, const LsTerm *term)
{
    g_string_append(out, term->negated ? "!" : "");
    append_leaf(out, term);
    for (guint i = 0; i < term->children->len; i++)
        append_term(g_string_append(out, i == 0                      ? "("
                                         : term->kind == LS_TERM_ALL ? " & "
                                                                     : " | "),
                    term->children->pdata[i]);
    return g_string_append(out, term->children->len > 0 ? ")" : "");
}

/* As the searcher gets it. */
static void assert_parsed(const char *text, const char *expected)
{
    g_autoptr(LsTerm) term = ls_term_parse(text, NULL);
    g_autoptr(json_t) sent = ls_term_to_json(term);
    g_autoptr(LsTerm) received = ls_term_from_json(sent);
    g_autoptr(GString) shown = append_term(g_string_new(NULL), received);
    g_assert_cmpstr(shown->str, ==, expected);
}

static void test_structure(void)
{
    assert_parsed("a b OR c", "(((a~ & b~) | c~))");
    assert_parsed("a -(b or -c) ((d", "(a~ & !b~ & c~ & d~)");
    assert_parsed(") a () - or )", "(a~)");
    assert_parsed("wiki/Moss_(plant) -(a b)", "(wiki_moss_plant & (!a~ | !b~))");
    assert_parsed("  ", "");
}

static void test_forms(void)
{
    assert_parsed("walls", "(walls~*)");
    assert_parsed("title:\"a b\" title: c", "(title:a_b & title~ & c~)");
    assert_parsed("#a/* -#b site:www.c.org", "(#a[#a/*] & !#b & [@org.c.*])");
    assert_parsed("lang:DE type:pdf is:annotated is:unread",
                  "(!lang:de & !type:pdf & !is:annotated & !read)");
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
