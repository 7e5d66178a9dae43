#include "query/days/diary.h"

#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/text.h"

/* Payloads have ' for ". A step is a request of its own, a minute after the last, unless it says otherwise.
 */
typedef struct {
    const char *type, *name, *payload, *change;
    int pause;
} Step;

static json_t *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text ? text : "{}"), "'", '"');
    return json_loads(json, 0, NULL);
}

static void check(const char *expected, const Step *steps)
{
    static const char *const changes[] = { "0", "1", "2", "3", "4", "5", "6", "7" };
    LsDeed deeds[G_N_ELEMENTS(changes)];
    g_autoptr(json_t) payloads = json_array();
    gint64 time = 0;
    size_t count = 0;
    for (const Step *step = steps; step->type; step++, count++) {
        json_array_append_new(payloads, parse(step->payload));
        time += step->change ? 1 : (1 + step->pause) * G_TIME_SPAN_MINUTE;
        deeds[count] = (LsDeed){ step->type,
                                 time,
                                 ls_text_or(step->change, changes[count]),
                                 step->name,
                                 step->name,
                                 "link",
                                 .note = "as it is now",
                                 .payload = json_array_get(payloads, count) };
    }
    g_autoptr(json_t) items = ls_diary_write(deeds, count, "2026-03-01");
    g_autoptr(GString) told = g_string_new(NULL);
    size_t i;
    const json_t *item;
    json_array_foreach (items, i, item) {
        g_string_append_printf(told, "%s%s %s", i > 0 ? "; " : "", ls_json_text(item, "verb"),
                               ls_json_text(item, "title"));
        if (ls_json_text(item, "detail"))
            g_string_append_printf(told, " (%s)", ls_json_text(item, "detail"));
        if (ls_json_text(item, "note"))
            g_string_append_printf(told, " [%s]", ls_json_text(item, "note"));
    }
    g_assert_cmpstr(told->str, ==, expected);
}

#define CHECK(expected, ...) check(expected, (const Step[]){ __VA_ARGS__, { 0 } })
#define SAVE "link.added"
#define EDIT "link.edited"
#define PLACE "link.progressed"

static void test_saves(void)
{
    CHECK("Saved A", { SAVE, "A" }, { SAVE, "A" }, { EDIT, "A", "{'title': 'A', 'add_tags': ['x']}" });
    CHECK("Saved A [as it is now]", { SAVE, "A", "{'note': 'regretted'}" });
    CHECK("Saved A [as it is now]", { SAVE, "A" }, { EDIT, "A", "{'note': 'later'}" });
    CHECK("Saved A; Pinned A", { SAVE, "A" }, { EDIT, "A", "{'pinned': true, 'title': 'A'}" });
}

static void test_edits(void)
{
    CHECK("Tagged A (added #x #y)", { EDIT, "A", "{'add_tags': ['x']}" },
          { EDIT, "A", "{'add_tags': ['y']}" });
    CHECK("", { EDIT, "A", "{'add_tags': ['x']}" }, { EDIT, "A", "{'remove_tags': ['x']}" });
    CHECK("", { EDIT, "A", "{'pinned': true}" }, { EDIT, "A", "{'pinned': false}" });
    CHECK("Edited A (unarchived, made public)", { EDIT, "A", "{'archived': false, 'visibility': 'public'}" });
    CHECK("Removed the note on A", { EDIT, "A", "{'note': ''}" });
    CHECK("", { EDIT, "A", "{'read': 7, 'add_tags': 3, 'colour': 'red'}" });
}

static void test_reading(void)
{
    CHECK("", { PLACE, "A", "{'progress': 0.02}" });
    CHECK("Read some of A (up to 50%)", { PLACE, "A", "{'progress': 0.5}" },
          { PLACE, "A", "{'progress': 0.25}" });
    CHECK("Read A", { PLACE, "A", "{'progress': 1}" });
    CHECK("Read A (archived)", { EDIT, "A", "{'read': true}" }, { EDIT, "A", "{'archived': true}" });
    CHECK("", { EDIT, "A", "{'read': true}" }, { EDIT, "A", "{'read': false}" });
    CHECK("Saved B; Read A", { PLACE, "A", "{'progress': 0.5}" }, { SAVE, "B" },
          { EDIT, "A", "{'read': true}" });
}

static void test_one_request(void)
{
    CHECK("Marked as read 2 links", { EDIT, "A", "{'read': true}", "c" },
          { EDIT, "B", "{'read': true}", "c" });
    CHECK("Read A", { EDIT, "A", "{'read': true}", "c" }, { EDIT, "A", "{'read': true}", "c" });
    CHECK("Read A; Pinned B", { EDIT, "A", "{'read': true}", "c" }, { EDIT, "B", "{'pinned': true}", "c" });
}

static void test_runs(void)
{
    CHECK("Saved 5 links (A · B · C · …)", { SAVE, "A" }, { SAVE, "B" }, { SAVE, "C" }, { SAVE, "D" },
          { SAVE, "E" });
    CHECK("Saved A; Saved B; Saved C; Saved D; Saved E", { SAVE, "A" }, { SAVE, "B" },
          { SAVE, "C", .pause = 60 }, { SAVE, "D" }, { SAVE, "E" });
    CHECK("Completed A (2 times); Planned B", { "item.created", "A" }, { "item.completed", "A" },
          { "item.completed", "A" }, { "item.created", "B" });
}

static void test_payloads_in_words(void)
{
    static const char *const cases[][2] = {
        { "{}", "" },
        { "{'km': 5.2, 'title': 'Round the lake', 'walk_id': 3}", "Round the lake · km: 5.2" },
        { "{'message': '\\nFix it\\n\\nIt was broken.', 'name': ''}", "Fix it" },
        { "{'with': ['Ann', 'Bo'], 'in_rain': true, 'dog': null}", "with: Ann, Bo · in rain: yes" },
        { "{'to': {'town': 'Ely', 'miles': 12}}", "to: (town: Ely, miles: 12)" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) payload = parse(cases[i][0]);
        g_autoptr(LsEvent) event = ls_event_from_payload(
            &(LsDraft){ .event_type = "walk.ended", .subject_id = "walk:1", .source = "watch" }, payload,
            NULL);
        g_autofree char *summary = ls_event_summary(event);
        g_assert_cmpstr(summary, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diary/saves", test_saves);
    g_test_add_func("/diary/edits", test_edits);
    g_test_add_func("/diary/reading", test_reading);
    g_test_add_func("/diary/one-request", test_one_request);
    g_test_add_func("/diary/runs", test_runs);
    g_test_add_func("/diary/payloads-in-words", test_payloads_in_words);
    return g_test_run();
}
