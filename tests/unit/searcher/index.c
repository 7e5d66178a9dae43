/* The index must find what query/search/match.c finds in the texts themselves. */
#include "query/search/match.h"
#include "services/searcher/answers.h"
#include "services/searcher/matches.h"

#include <glib/gstdio.h>

#define DOCUMENTS 40

static char *random_text(GRand *chance, const char *const *pieces, int count)
{
    GString *text = g_string_new(NULL);
    int choices = (int)g_strv_length((char **)pieces);
    for (int left = g_rand_int_range(chance, 1, count); left > 0; left--)
        g_string_append(text, pieces[g_rand_int_range(chance, 0, choices)]);
    return g_string_free(text, FALSE);
}

static LsSearchable *random_searchable(GRand *chance)
{
    static const char *const pieces[] = { "run ",    "running ", "runs ",   "rung ", "Haus ",
                                          "Häuser ", "wall-",    "walls. ", "数据",  "库",
                                          "c++ ",    "\"",       "дома ",   "дом ",  NULL };
    static const char *const languages[] = { "en", "de", "ru" };
    LsSearchable *searchable = ls_searchable_new(languages[g_rand_int_range(chance, 0, 3)], 0, 0);
    for (LsField field = LS_FIELD_NOTES; field < LS_FIELDS; field++) {
        for (int left = g_rand_int_range(chance, 0, 3); left > 0; left--) {
            char *text = random_text(chance, pieces, 4);
            g_ptr_array_add(searchable->owned, text);
            ls_searchable_add(searchable, field, text);
        }
    }
    ls_searchable_add_facet(searchable, LS_MARK_TAG, g_rand_boolean(chance) ? "a/\"b" : "a");
    return searchable;
}

static void assert_agreement(LsIndex *index, LsSearchable *const *documents, const char *query)
{
    g_autoptr(LsTerm) term = ls_term_parse(query, NULL);
    g_auto(LsMatcher) matcher = ls_matcher_new(index);
    g_autofree bool *holds = ls_matcher_evaluate(&matcher, term, NULL);
    for (guint i = 0; i < DOCUMENTS; i++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, documents[i]);
        if (holds[i + 1] != ls_match_entry(term, NULL, one))
            g_error("the index is wrong about document %u for: %s", i, query);
    }
    g_autoptr(json_t) request = json_pack("{s:i}", "limit", 5);
    g_autoptr(json_t) near = ls_answer_forgiving(index, NULL, term, request);
    g_assert_cmpuint(json_array_size(json_object_get(near, "found")), <=, 5);
    g_assert_null(index->store->failure);
}

static void test_agrees_with_the_texts(void)
{
    static const char *const pieces[] = {
        "run", "ru", "runs", "running", "haus", "wall", "walls",  "数",  "据库",  "c++", "до", "дом",
        " ",   " ",  " ",    "-",       "\"",   " or ", "title:", "#a ", "#a/* ", "(",   ")",  NULL
    };
    g_autoptr(GRand) chance = g_rand_new_with_seed(18);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "index", NULL);
    LsSearchable *documents[DOCUMENTS] = { NULL };
    for (int round = 0; round < 3; round++) {
        LsIndex *index = ls_index_open(path, NULL, 0);
        ls_index_wake(index);
        ls_index_begin(index);
        for (guint i = 0; i < DOCUMENTS; i += (guint)round + 1) {
            ls_searchable_free(documents[i]);
            documents[i] = random_searchable(chance);
            g_autofree char *id = g_strdup_printf("%u", i);
            ls_index_put(index, ls_items_claim(index->items, index->store, "link", id), documents[i], round);
        }
        ls_index_commit(index);
        for (int asked = 0; asked < 400; asked++) {
            g_autofree char *query = random_text(chance, pieces, 6);
            assert_agreement(index, documents, query);
        }
        ls_index_close(index);
    }
    for (guint i = 0; i < DOCUMENTS; i++)
        ls_searchable_free(documents[i]);
    ls_index_remove(path);
    g_rmdir(folder);
}

static void test_keeping_the_first_is_sorting(void)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(3);
    const LsItem item = { "" };
    for (int round = 0; round < 300; round++) {
        g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(LsMatch));
        for (gint64 time = g_rand_int_range(chance, 0, 50); time > 0; time--)
            g_array_insert_vals(matches, (guint)g_rand_int_range(chance, 0, (gint32)matches->len + 1),
                                &(LsMatch){ &item, time }, 1);
        guint count = matches->len;
        guint wanted = (guint)g_rand_int_range(chance, 0, 60);
        ls_matches_keep_first(matches, wanted, true);
        g_assert_cmpuint(matches->len, ==, MIN(count, wanted));
        for (guint i = 0; i < matches->len; i++)
            g_assert_cmpint(g_array_index(matches, LsMatch, i).time, ==, i + 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/index/agrees-with-the-texts", test_agrees_with_the_texts);
    g_test_add_func("/index/keeping-the-first-is-sorting", test_keeping_the_first_is_sorting);
    return g_test_run();
}
