#include "query/searches/tree.h"
#include "common/db.h"
#include "common/error.h"
#include "subjects/saved-search/events.h"

#include <string.h>

/* Searches are parted by ";", and each is "name|query|parent|former name". Its id is its place, from 0. */
static json_t *searches_of(const char *text)
{
    json_t *rows = json_array();
    g_auto(GStrv) lines = g_strsplit(text, ";", -1);
    for (int i = 0; lines[i]; i++) {
        g_autofree char *padded = g_strconcat(lines[i], "|||", NULL);
        g_auto(GStrv) parts = g_strsplit(padded, "|", -1);
        if (*parts[0])
            json_array_append_new(rows, json_pack("{s:s, s:s, s:s, s:s, s:{s:i}}", "subject_id",
                                                  ls_db_number(i).text, "name", parts[0], "q", parts[1],
                                                  "parent_id", parts[2], "former_slugs", parts[3], i + 1));
    }
    return ls_searches_arrange(rows);
}

static void assert_arranged(const char *text, const char *expected)
{
    g_autoptr(json_t) searches = searches_of(text);
    g_autoptr(GString) shown = g_string_new(NULL);
    size_t i;
    const json_t *search;
    json_array_foreach (searches, i, search)
        g_string_append_printf(shown, "%.*s%s%ld ", (int)ls_json_int(search, "depth"), ">>>>",
                               ls_json_text(search, "name"), ls_json_int(search, "position"));
    g_assert_cmpstr(g_strchomp(shown->str), ==, expected);
}

static void test_none_is_lost_from_the_tree(void)
{
    assert_arranged("a||2;b;c||1;d||1", "b0 >c0 >>a0 >d1");
    assert_arranged("a||gone;b||1", "a0 b1");
    assert_arranged("tail||1;a||2;b||1", "a0 >tail0 >b1");
}

static char *parsed(const json_t *searches, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LsTerm) term = ls_searches_parse(searches, text, &error);
    if (!term) {
        g_assert_error(error, LS_ERROR, LS_ERROR_INVALID);
        return g_strdup(error->message);
    }
    g_autoptr(json_t) nodes = ls_term_to_json(term);
    return ls_json_dump(nodes);
}

static void assert_means(const char *saved, const char *text, const char *spelled_out)
{
    g_autoptr(json_t) searches = searches_of(saved);
    g_autofree char *filled = parsed(searches, text);
    g_autofree char *expected = parsed(searches, spelled_out);
    g_assert_true(g_str_has_prefix(expected, "["));
    g_assert_cmpstr(filled, ==, expected);
}

static void assert_refused(const char *saved, const char *text, const char *reason)
{
    g_autoptr(json_t) searches = searches_of(saved);
    g_autofree char *message = parsed(searches, text);
    g_assert_nonnull(strstr(message, reason));
}

static void test_a_name_stands_for_its_query_in_brackets(void)
{
    assert_means("To read|#a or #b", "saved:to-read #c", "(#a or #b) #c");
    assert_means("To read|#a #b", "-SAVED:\"to Read\"", "-(#a #b)");
    assert_means("a|#a) or (#b", "saved:a #c", "(#a or #b) #c");
    assert_means("a|saved:b saved:b;b|#b", "saved:a", "#b #b");
    assert_means("all| ", "-saved:all", "-(is:read or is:unread)");
    assert_means("new|#new||old", "saved:old", "#new");
    assert_means("first|#a||old;second|#b||old", "saved:old", "#b");
    assert_means("new|#new||old;old|#old", "saved:old", "#old");
}

static void test_saved_words_are_not_forgiven(void)
{
    g_autoptr(json_t) searches = searches_of("a|moss");
    g_autoptr(LsTerm) term = ls_searches_parse(searches, "saved:a fern", NULL);
    g_autoptr(GPtrArray) words = ls_term_sought(term);
    g_assert_false(((LsTerm *)words->pdata[0])->is_plain);
    g_assert_true(((LsTerm *)words->pdata[1])->is_plain);
}

static void test_what_cannot_be_filled_in_is_refused(void)
{
    assert_refused("", "-saved:a", "no saved search is called a");
    assert_refused("a|saved:a", "saved:a", "a part of itself");
    assert_refused("a|#x saved:b;b|-saved:a", "saved:b", "a part of itself");
    g_autoptr(GString) doubling = g_string_new("s0|#x");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(doubling, ";s%d|saved:s%d saved:s%d", i, i - 1, i - 1);
    assert_refused(doubling->str, "saved:s60", "more than 128 terms");
}

static void test_any_name_can_be_typed_as_its_term(void)
{
    static const char *const pieces[] = { "a",  "É",  " ", "\"", "(",  ")",      "/", "“",
                                          "＂", "／", "#", "-",  "苔", "\u2028", ":" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) saved = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 1, 7); i > 0; i--)
            g_string_append(saved, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *slug = ls_search_slug(saved->str);
        g_assert_null(strchr(slug, '/'));
        g_autofree char *text = g_strdup_printf("(saved:%s) #z", slug);
        if (*slug)
            assert_means(g_string_append(saved, "|#found")->str, text, "#found #z");
    }
}

static bool may_change(const char *from, const char *to, const char *rule)
{
    g_autoptr(json_t) before = searches_of(from);
    g_autoptr(json_t) after = searches_of(to);
    g_autoptr(json_t) uses = json_pack("[{s:s, s:s}]", "what", "a rule", "q", rule);
    return ls_searches_check_change(before, after, uses, NULL);
}

static void test_no_change_pulls_a_name_from_under_its_users(void)
{
    g_assert_true(may_change("a|#a;b|#b", ";b|#b", "saved:b"));
    g_assert_false(may_change("a|#a;b|#b", ";b|#b", "saved:a"));
    g_assert_false(may_change("a|#a;b|saved:a", ";b|saved:a", ""));
    g_assert_true(may_change("a|#a", "renamed|#other||a", "saved:a"));
    g_assert_false(may_change("renamed|#a||a", "renamed|#a||a;a|#new", "saved:a"));
    g_assert_true(may_change("renamed|#a||a", "renamed|#a||a;a|#new", "saved:renamed"));
    g_assert_true(may_change("a|saved:gone", "a|saved:gone;gone|#back", "saved:a"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/searches/none-is-lost-from-the-tree", test_none_is_lost_from_the_tree);
    g_test_add_func("/searches/a-name-stands-for-its-query", test_a_name_stands_for_its_query_in_brackets);
    g_test_add_func("/searches/saved-words-are-not-forgiven", test_saved_words_are_not_forgiven);
    g_test_add_func("/searches/what-cannot-be-filled-in", test_what_cannot_be_filled_in_is_refused);
    g_test_add_func("/searches/any-name-can-be-typed", test_any_name_can_be_typed_as_its_term);
    g_test_add_func("/searches/names-in-use", test_no_change_pulls_a_name_from_under_its_users);
    return g_test_run();
}
