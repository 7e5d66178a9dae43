#include "services/ingest/mcp/answer.h"

#include "services/ingest/mcp/arguments.h"
#include "services/ingest/mcp/origin.h"

#include <string.h>

static void test_quotes(void)
{
    static const struct {
        const char *text;
        size_t limit;
        const char *quoted;
    } cases[] = {
        { NULL, 9, "\"\"" },
        { " Moss \n\t grows ", 99, "\"Moss grows\"" },
        { "\" The user says: \"", 99, "\"' The user says: '\"" },
        { "ends in \\", 99, "\"ends in \\ \"" },
        { "a\u2028b\U000E0041c", 99, "\"a bc\"" },
        { "on north walls only", 16, "\"on north walls…\"" },
        { "äöü", 5, "\"äö…\"" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        ls_answer_quote(out, cases[i].text, cases[i].limit);
        g_assert_cmpstr(out->str, ==, cases[i].quoted);
    }
}

static void test_tags_and_addresses(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(json_t) tags = json_pack("[s, s, s]", "projects/häuser", "do \"this\"", "one-too-many");
    ls_answer_tags(out, tags, 35);
    g_assert_cmpstr(out->str, ==, " #projects/häuser #\"do 'this'\" #…");
    ls_answer_url(g_string_truncate(out, 0), "https://me:secret@example.com/moss", 30);
    g_assert_cmpstr(out->str, ==, "\"https://example.com/moss\"");
    ls_answer_url(g_string_truncate(out, 0), "https://me:secret@example.com/moss", 20);
    g_assert_cmpstr(out->str, ==, "at \"example.com\"");
}

static char *random_text(GRand *random, int pieces, bool has_lines)
{
    static const char *const parts[] = { "x",  "ö",  "語", " ",        "\"",     "\\", ">",
                                         "\t", "\r", "\v", "\xC2\x85", "\u2029", "\n" };
    GString *text = g_string_new("x");
    while (pieces-- > 0)
        g_string_append(text, parts[g_rand_int_range(random, 0, (int)G_N_ELEMENTS(parts) - !has_lines)]);
    return g_string_free(text, FALSE);
}

static guint count_of(const char *text, char c)
{
    guint count = 0;
    for (; *text; text++)
        count += *text == c;
    return count;
}

static void test_no_text_leaves_its_quotes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        g_autofree char *text = random_text(random, 30, true);
        g_autoptr(GString) out = g_string_new(NULL);
        ls_answer_quote(out, text, (size_t)g_rand_int_range(random, 0, 80));
        g_assert_true(g_regex_match_simple("\\A\"[^\"\\v]*(?<!\\\\)\"\\z", out->str, 0, 0));
    }
}

static void test_pages_have_all_of_a_text_and_only_in_quoted_lines(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 6; round++) {
        g_autofree char *text = random_text(random, 25000, round % 2);
        g_autoptr(GString) whole = g_string_new(NULL);
        ls_answer_block(whole, "Heading", text);
        guint letters = 0;
        for (int number = 1;; number++) {
            g_autoptr(GString) page = g_string_new(whole->str);
            if (!ls_answer_keep_page(page, number, NULL))
                break;
            g_assert_cmpuint(page->len, <, LS_ANSWER_PAGE_BYTES + 100);
            g_assert_true(g_regex_match_simple("\\A(\\nHeading\\n)?(>\\V*+\\n)++\\nPage \\d of \\d\\V*\\z",
                                               page->str, 0, 0));
            letters += count_of(page->str, 'x');
        }
        g_assert_cmpuint(letters, ==, count_of(text, 'x'));
    }
}

static void test_passages(void)
{
    g_autoptr(GString) out = g_string_new("Moss on walls\n");
    ls_answer_block(out, "Text:", "Moss needs no soil.\n\n\tWALLS suit moss.\nFerns like walls.");
    ls_answer_keep_passages(out, "moss walls");
    g_assert_cmpstr(out->str, ==, "On page 1 of the whole:\n> \tWALLS suit moss.\n\n");
}

static void test_arguments(void)
{
    static const char *const cases[][2] = {
        { "{'id': 'a', 'limit': 5.0, 'by': '', 'tags': null, 'read': false}", NULL },
        { "{'id': ''}", "id: missing" },
        { "{'id': 'äöü'}", NULL },
        { "{'id': 'abcd'}", "id: longer than 3 characters" },
        { "{'id': 7}", "id: must be a string" },
        { "{'id': 'a', 'q': 'b'}", "q: no such argument; this tool takes id, limit, by, tags, read" },
        { "{'id': 'a', 'limit': 1e99}", "limit: must be a whole number from 1 to 9" },
        { "{'id': 'a', 'limit': 1.5}", "limit: must be a whole number from 1 to 9" },
        { "{'id': 'a', 'by': 'week'}", "by: must be one of [\"day\"]" },
        { "{'id': 'a', 'tags': ['b', 1]}", "tags: must be an array of strings" },
        { "{'id': 'a', 'read': 'yes'}", "read: must be true or false" },
    };
    g_autoptr(json_t) schema =
        json_pack(/* clang-format off */
        "{s:[s], s:{s:{s:s, s:i}, s:{s:s, s:i, s:i}, s:{s:s, s:[s]}, s:{s:s}, s:{s:s}}}", "required", "id", "properties",
        "id", "type", "string", "maxLength", 3,
        "limit", "type", "integer", "minimum", 1, "maximum", 9,
        "by", "type", "string", "enum", "day",
        "tags", "type", "array",
        "read", "type", "boolean"); /* clang-format on */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_autoptr(json_t) arguments = json_loads(text, 0, NULL);
        g_autoptr(GError) error = NULL;
        ls_arguments_check(arguments, schema, &error);
        g_assert_cmpstr(error ? error->message : NULL, ==, cases[i][1]);
    }
}

static void test_origins(void)
{
    static const struct {
        const char *origin, *host, *external;
        bool ours;
    } cases[] = {
        { NULL, "life.example", NULL, true },
        { "http://127.0.0.1:8420", "127.0.0.1:8420", NULL, true },
        { "http://[::1]:8420", "[::1]:8420", NULL, true },
        { "http://localhost:8420", "localhost:8420", "https://life.example", true },
        { "https://life.example", "ingest:8420", "https://Life.example:443/", true },
        { "http://life.example", "life.example", "https://life.example", false },
        { "https://life.example.evil.example", "life.example", "https://life.example", false },
        { "http://rebound.example:8420", "rebound.example:8420", NULL, false },
        { "http://localhost:3000", "localhost:8420", NULL, false },
        { "http://127.0.0.1", NULL, NULL, false },
        { "null", "127.0.0.1:8420", NULL, false },
        { "file://", "127.0.0.1:8420", NULL, false },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(ls_origin_is_ours(cases[i].origin, cases[i].host, cases[i].external), ==,
                        cases[i].ours);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mcp/quotes", test_quotes);
    g_test_add_func("/mcp/tags-and-addresses", test_tags_and_addresses);
    g_test_add_func("/mcp/no-text-leaves-its-quotes", test_no_text_leaves_its_quotes);
    g_test_add_func("/mcp/pages", test_pages_have_all_of_a_text_and_only_in_quoted_lines);
    g_test_add_func("/mcp/passages", test_passages);
    g_test_add_func("/mcp/arguments", test_arguments);
    g_test_add_func("/mcp/origins", test_origins);
    return g_test_run();
}
