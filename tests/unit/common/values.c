/* Times, ids, text and JSON. */
#include "common/clock.h"
#include "common/id.h"
#include "common/json.h"
#include "common/text.h"
#include "subjects/measurement/sensor.h"

#include <string.h>

static void test_time_round_trip(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 5000; round++) {
        gint64 time = (gint64)g_rand_double_range(random, -62e9, 253e9) * G_USEC_PER_SEC +
                      g_rand_int_range(random, 0, G_USEC_PER_SEC);
        gint64 parsed;
        g_assert_true(ls_time_parse(ls_time_format(time).text, &parsed, NULL));
        g_assert_cmpint(parsed, ==, time);
    }
}

static void test_time_spellings(void)
{
    static const char *const same[] = { "2024-01-15", "2024-01-15T00:00:00Z", "2024-01-15 02:00:00+02:00",
                                        "2024-01-14T19:00:00.000-0500", "2024-01-15T00:00:00" };
    gint64 time;
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        g_assert_true(ls_time_parse(same[i], &time, NULL));
        g_assert_cmpint(time, ==, 1705276800LL * G_USEC_PER_SEC);
    }
    g_assert_false(ls_time_parse("01/02/2024", &time, NULL));
    g_assert_false(ls_time_parse("2024-02-30T00:00:00Z", &time, NULL));
    g_assert_false(ls_time_parse("0001-01-01T00:00:00+10:00", &time, NULL));
}

static void test_uuids(void)
{
    LsUuid previous = ls_uuid_new();
    for (int i = 0; i < 5000; i++) {
        LsUuid next = ls_uuid_new();
        g_assert_true(g_uuid_string_is_valid(next.text) && next.text[14] == '7');
        g_assert_cmpstr(previous.text, <, next.text);
        previous = next;
    }
    /* From Python's uuid.uuid5(). A change here would make repeated work count twice. */
    LsUuid derived = ls_uuid_derive("a", "b", NULL);
    g_assert_cmpstr(derived.text, ==, "d2962c5c-0be5-56bd-911c-e4e7f9beafcc");
    g_assert_false(ls_uuid_parse("6c696665-7374-4265-a16d-2f7631d0c5e", NULL));
    g_assert_false(ls_uuid_parse("6c696665-7374-4265-a16d-2f7631d0c5e9a", NULL));
}

static void test_sensor_id(void)
{
    g_autofree char *id = ls_sensor_id("Große  KÜCHE\tOben");
    g_assert_cmpstr(id, ==, "sensor:große_küche_oben");
}

static void test_text(void)
{
    g_assert_cmpuint(ls_text_fit("aé", 2), ==, 1);
    g_assert_cmpuint(ls_text_fit("aé", 3), ==, 3);
    g_assert_cmpuint(ls_text_fit("aé", 9), ==, 3);
    g_autofree char *printable = ls_text_printable("a\x1b[2J\n\xc2\x9b\xff");
    g_assert_cmpstr(printable, ==, "a [2J  \uFFFD");
}

static void test_json(void)
{
    const char *text = "{\"a\":[\"x\\u0000y\"],\"b\":21.3}";
    g_autoptr(json_t) value = ls_json_parse(text, strlen(text), NULL, NULL);
    g_autofree char *dumped = ls_json_dump(value);
    g_assert_cmpstr(dumped, ==, "{\"a\":[\"x\uFFFDy\"],\"b\":21.3}");

    g_autoptr(GString) pieces = g_string_new(NULL);
    ls_json_append_text(pieces, "m\u00F6ss");
    ls_json_append_text(pieces, "5\" \\\n");
    ls_json_append_count(pieces, 1090);
    ls_json_append_count(g_string_append_c(pieces, ' '), 0);
    g_assert_cmpstr(pieces->str, ==, "\"m\u00F6ss\"\"5\\\" \\\\\\n\"1090 0");

    g_autoptr(json_t) precise = json_real(0.1 + 0.2);
    g_autofree char *digits = ls_json_dump(precise);
    g_assert_cmpfloat(g_ascii_strtod(digits, NULL), ==, 0.1 + 0.2);

    for (size_t depth = LS_JSON_MAX_DEPTH; depth <= LS_JSON_MAX_DEPTH + 1; depth++) {
        g_autofree char *nested = g_strnfill(2 * depth, ']');
        memset(nested, '[', depth);
        g_autoptr(json_t) parsed = ls_json_parse(nested, 2 * depth, NULL, NULL);
        g_assert_true((parsed != NULL) == (depth == LS_JSON_MAX_DEPTH));
    }
}

static void test_json_answers(void)
{
    static const char *const cases[][2] = {
        { "[2140292930587728000000000000000000001,-9223372036854775809]", "[null,null]" },
        { "[9223372036854775807, -9223372036854775808]", "[9223372036854775807,-9223372036854775808]" },
        { "{\"a\":1e999,\"b\":-1E+999,\"c\":1e-999,\"d\":21.5}",
          "{\"a\":null,\"b\":null,\"c\":0.0,\"d\":21.5}" },
        { "[NaN,Infinity,-Infinity,true,false,null]", "[null,null,null,true,false,null]" },
        { "[\"1e999 \\\" NaN ]\\\\\",1e999]", "[\"1e999 \\\" NaN ]\\\\\",null]" },
        { "{\"\\u0000\":\"\\ud83d \\udc00\\ud83d\\ude00\\\\ud83d\"}",
          "{\"\uFFFD\":\"\uFFFD \uFFFD😀\\\\ud83d\"}" },
        { LS_BOM " {}\n", "{}" },
        { "[1e999x]" },
        { "[\"\\ud8" },
        { "{} {}" },
        { "]" },
        { "" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) value = ls_json_parse_answer(cases[i][0], NULL);
        g_autofree char *dumped = value ? ls_json_dump(value) : NULL;
        g_assert_cmpstr(dumped, ==, cases[i][1]);
    }

    size_t used = 0;
    g_autoptr(json_t) first = ls_json_parse_answer("{\"a\":[NaN,\"}\"]} and \"so on", &used);
    g_assert_nonnull(first);
    g_assert_cmpuint(used, ==, strlen("{\"a\":[NaN,\"}\"]}"));
}

static void test_json_answers_agree_with_jansson(void)
{
    static const char *const pieces[] = { "[",  "]",       "[",       "]", ",", "\"",   "\"",
                                          "\\", "\\ud83d", "\\ude00", "0", "9", "-",    ".",
                                          "e",  " ",       "{",       "}", ":", "true", "999999999" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint valid = 0;
    for (int round = 0; round < 100000; round++) {
        g_autoptr(GString) text = g_string_new("[");
        for (int left = g_rand_int_range(random, 1, 7); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(json_t) strict = json_loads(g_string_append_c(text, ']')->str, 0, NULL);
        g_autoptr(json_t) answer = ls_json_parse_answer(text->str, NULL);
        g_assert_true(!strict || json_equal(strict, answer));
        valid += strict != NULL;
    }
    g_assert_cmpuint(valid, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/time/round-trip", test_time_round_trip);
    g_test_add_func("/time/spellings", test_time_spellings);
    g_test_add_func("/id/uuids", test_uuids);
    g_test_add_func("/id/sensor", test_sensor_id);
    g_test_add_func("/text", test_text);
    g_test_add_func("/json", test_json);
    g_test_add_func("/json/answers", test_json_answers);
    g_test_add_func("/json/answers-agree-with-jansson", test_json_answers_agree_with_jansson);
    return g_test_run();
}
