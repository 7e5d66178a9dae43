#include "services/enricher/model/answer.h"
#include "services/enricher/plain.h"
#include "tests/unit/enricher/support.h"

#include <string.h>

static void test_wrapped_json(void)
{
    static const char *const replies[] = {
        "```json\n{\"tags\":[\"moss\"]}\n```",
        "<think>maybe {\"tags\":[\"x\"]}</think>{\"tags\":[\"moss\"]}",
        "json\n{\"tags\":[\"moss\"]}",
        "Sure! {\"tags\":[\"moss\"]} Anything else?",
        "maybe {\"tags\":[\"x\"]}</think>\n{\"tags\":[\"moss\"]}",
        "[THINK]{\"tags\":[\"x\"]}[/THINK]{\"tags\":[\"moss\"]}",
        "{\"tags\":[\"moss\"]}<thinking>or {\"tags\":[\"x\"]}</thinking>",
        "The format is {\"tags\":[\"a\"]} or {this}, so: {\"tags\":[\"moss\"]} {\"done\":true}",
        "{\"result\":{\"tags\":[\"moss\"]}}",
        "[{\"tags\":[\"moss\"],\"summary_short\":null,\"summary_long\":7}]",
        "é {\"x\":\"é}\",\"tags\":[\"moss\",7,null,{\"tags\":[\"x\"]}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(replies); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(LsAnswer) answer = ls_answer_parse(replies[i], &error);
        g_assert_no_error(error);
        g_autofree char *tags = joined(answer->tags);
        g_assert_cmpstr(tags, ==, "moss");
        g_assert_cmpstr(answer->summary_short, ==, "");
        g_assert_cmpstr(answer->summary_long, ==, "");
    }
}

static void test_failed_answers(void)
{
    static const char *const cases[][2] = {
        { "I cannot help with that.", "is not a JSON object: I cannot help with that." },
        { "{\"tags\":[\"mo", "is not a JSON object" },
        { "{\"keywords\":[\"moss\"]}", "has no \"tags\"" },
        { "{\"tags\":[]}", "has no usable tag" },
        { "{\"tags\":\"moss\"}", "has no usable tag" },
        { "{\"tags\":[\"\",\"#\",\"<b>\"]}", "has no usable tag" },
        { "<think>{\"tags\":[\"x\"]}", "is not a JSON object" },
        { "{\"tags\":[\"x\"]}</think>", "answer" },
        { "", "(nothing)" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ls_answer_parse(cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_fields(void)
{
    g_autoptr(LsAnswer) answer = ls_answer_parse(
        "{\"tags\":[\"Fußball\",\"#Deep  Sea\",\"R&D\",\"数据库\",\"https://x.test/\",\"a, b\",\"<script>\","
        "\"one two three four five six\"], \"language\":\"PT-br\","
        "\"summary_short\":\" It ends at </think>\\u001b[2J,\nthen more. \"}",
        NULL);
    g_autofree char *tags = joined(answer->tags);
    g_assert_cmpstr(tags, ==, "fußball|deep-sea|r&d|数据库");
    g_assert_cmpstr(answer->summary_short, ==, "It ends at </think> [2J, then more.");
    g_assert_cmpstr(answer->language.code, ==, "pt");
}

static void test_long_summaries_are_cut(void)
{
    g_autoptr(GString) reply =
        g_string_new("{\"tags\":[\"a1\"],\"language\":\"English\",\"summary_short\":\"");
    for (int i = 0; i < 1000; i++)
        g_string_append(reply, "Möss grows. ");
    g_string_append(reply, "\",\"summary_long\":\"");
    for (int i = 0; i < 5000; i++)
        g_string_append(reply, "苔");
    g_autoptr(LsAnswer) answer = ls_answer_parse(g_string_append(reply, "\"}")->str, NULL);
    g_assert_cmpint(g_utf8_strlen(answer->summary_short, -1), <=, LS_SUMMARY_SHORT_CHARACTERS);
    g_assert_true(g_str_has_suffix(answer->summary_short, "grows."));
    g_assert_cmpint(g_utf8_strlen(answer->summary_long, -1), ==, LS_SUMMARY_LONG_CHARACTERS);
    g_assert_true(g_str_has_suffix(answer->summary_long, "苔…"));
    g_assert_cmpstr(answer->language.code, ==, "");
}

static void test_any_reply_gives_tags_or_a_reason(void)
{
    static const char *const pieces[] = { "{\"tags\":[", "\"é\"", "]}",      "{",        "}", ",",
                                          "\"",          "\\",    "<think>", "</think>", "\n" };
    g_autoptr(GRand) dice = g_rand_new_with_seed(18);
    for (int round = 0; round < 5000; round++) {
        g_autofree char *reply = jumble(dice, pieces, G_N_ELEMENTS(pieces), round % 24);
        g_autoptr(GError) error = NULL;
        g_autoptr(LsAnswer) answer = ls_answer_parse(reply, &error);
        g_assert_true(answer ? answer->tags->len > 0 : g_utf8_validate(error->message, -1, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/answer/wrapped-json", test_wrapped_json);
    g_test_add_func("/answer/failed", test_failed_answers);
    g_test_add_func("/answer/fields", test_fields);
    g_test_add_func("/answer/long-summaries", test_long_summaries_are_cut);
    g_test_add_func("/answer/any-reply", test_any_reply_gives_tags_or_a_reason);
    return g_test_run();
}
