#include "services/connector/todoist/changes.h"
#include "subjects/todo/todo.h"
#include "tests/unit/connector/support.h"

#define MINUTE G_TIME_SPAN_MINUTE
#define AT(minute) "'1970-01-01T00:" #minute ":00Z'"

/* Adds what @news brings to @history and returns how many events that is. */
static guint tell(GPtrArray *history, const LsTaskNews *news)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    g_autoptr(GPtrArray) by_another_copy = ls_events_new();
    LsTaskNews later = *news;
    later.now += 1;
    ls_task_changes_add(events, history, news);
    ls_task_changes_add(by_another_copy, history, &later);
    g_assert_cmpuint(events->len, ==, by_another_copy->len);

    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        g_assert_cmpstr(event->id, ==, ((LsEvent *)by_another_copy->pdata[i])->id);
        for (guint j = 0; j < history->len; j++)
            g_assert_cmpstr(event->id, !=, ((LsEvent *)history->pdata[j])->id);
        g_ptr_array_add(history, ls_event_ref(event));
    }
    return events->len;
}

static LsTodo tell_text(GPtrArray *history, const char *task, const char *completions, gint64 forgotten_at)
{
    g_autoptr(json_t) parsed = task ? parse(task) : NULL;
    g_autoptr(json_t) entries = parse(completions);
    tell(history, &(LsTaskNews){ "t", parsed, !task, entries, NULL, forgotten_at, 59 * MINUTE });
    LsTodo todo = { 0 };
    ls_todo_fold(history, &todo);
    return todo;
}

static void test_last_occurrence_counts_once(void)
{
    const char *log = "[{'event_date': '1970-01-01T00:20:01Z'}, {'event_date': " AT(
        10) "}, {'event_date': '1970-01-01T00:10:01Z'}]";
    g_autoptr(GPtrArray) history = ls_events_new();
    LsTodo todo =
        tell_text(history,
                  "{'content': 'Water', 'added_at': " AT(01) ", 'checked': true, 'completed_at': " AT(
                      20) ", 'due': {'date': '1970-01-03'}}",
                  log, LS_TIME_NONE);
    g_assert_cmpuint(todo.completions, ==, 3);
    g_assert_cmpint(todo.completed_at, ==, 20 * MINUTE);

    todo = tell_text(history, "{'content': 'Water', 'updated_at': " AT(30) "}", log, LS_TIME_NONE);
    g_assert_cmpuint(todo.completions, ==, 3);
    g_assert_cmpint(todo.completed_at, ==, LS_TIME_NONE);
}

static void test_done_and_deleted_unseen(void)
{
    g_autoptr(GPtrArray) history = ls_events_new();
    g_assert_null(tell_text(history, "{'is_deleted': true}", "[]", LS_TIME_NONE).title);
    LsTodo todo = tell_text(history, NULL, "[{'event_date': " AT(10) ", 'extra_data': {'content': 'Water'}}]",
                            LS_TIME_NONE);
    g_assert_cmpstr(todo.title, ==, "Water");
    g_assert_true(todo.deleted && todo.completions == 1);
}

static void test_forgotten(void)
{
    const char *log = "[{'event_date': " AT(10) "}]";
    g_autoptr(GPtrArray) history = ls_events_new();
    tell_text(history, "{'content': 'Old', 'added_at': " AT(01) ", 'updated_at': " AT(10) "}", log,
              20 * MINUTE);
    g_assert_cmpuint(history->len, ==, 0);

    LsTodo todo = tell_text(history, "{'content': 'New', 'added_at': " AT(01) ", 'updated_at': " AT(30) "}",
                            log, 20 * MINUTE);
    g_assert_cmpint(todo.created_at, ==, 30 * MINUTE);
    g_assert_cmpuint(todo.completions, ==, 0);
}

static json_t *random_task(GRand *random, gint64 now)
{
    const char *const words[] = { "a", "b", NULL };
    gint64 dates[] = { now - g_rand_int_range(random, 0, 300) * MINUTE, now + 90 * MINUTE, 0, LS_TIME_NONE };
    gint64 date = dates[g_rand_int_range(random, 0, G_N_ELEMENTS(dates))];
    return json_pack("{s:s, s:s, s:[s*], s:{s:s?}, s:b, s:b, s:o, s:o, s:o}", /* clang-format off */
        "content", words[g_rand_int_range(random, 0, 2)],
        "project_id", words[g_rand_int_range(random, 0, 2)],
        "labels", words[g_rand_int_range(random, 0, 3)],
        "due", "date", words[g_rand_int_range(random, 0, 3)],
        "checked", g_rand_boolean(random),
        "is_deleted", g_rand_int_range(random, 0, 5) == 0,
        "added_at", ls_json_from_time(MINUTE),
        "updated_at", ls_json_from_time(date),
        "completed_at", ls_json_from_time(date)); /* clang-format on */
}

static void assert_agrees(const GPtrArray *history, const json_t *task)
{
    LsTodo todo = { .deleted = true };
    ls_todo_fold(history, &todo);
    g_assert_cmpint(todo.deleted, ==, ls_json_flag(task, "is_deleted"));
    if (todo.deleted)
        return;
    const char *due = ls_json_text(json_object_get(task, "due"), "date");
    g_assert_cmpstr(todo.title, ==, ls_json_text(task, "content"));
    g_assert_cmpstr(todo.project, ==, ls_json_text(task, "project_id"));
    g_assert_cmpstr(todo.due_at, ==, due ? due : "");
    g_assert_cmpuint(todo.label_count, ==, json_array_size(json_object_get(task, "labels")));
    g_assert_cmpint(todo.completed_at != LS_TIME_NONE, ==, ls_json_flag(task, "checked"));
}

/* However a task changes and however it is dated, the fold ends up the same as the task, and stays so. */
static void test_any_sequence_is_followed(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(json_t) projects = parse("{'a': 'a', 'b': 'b'}");
    for (int run = 0; run < 200; run++) {
        g_autoptr(GPtrArray) history = ls_events_new();
        for (gint64 now = G_TIME_SPAN_DAY; now < G_TIME_SPAN_DAY + 12 * G_TIME_SPAN_HOUR;
             now += G_TIME_SPAN_HOUR) {
            g_autoptr(json_t) task = random_task(random, now);
            const LsTaskNews news = { "t", task, false, NULL, projects, LS_TIME_NONE, now };
            tell(history, &news);
            assert_agrees(history, task);
            g_assert_cmpuint(tell(history, &news), ==, 0);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/changes/last-occurrence-counts-once", test_last_occurrence_counts_once);
    g_test_add_func("/changes/done-and-deleted-unseen", test_done_and_deleted_unseen);
    g_test_add_func("/changes/forgotten", test_forgotten);
    g_test_add_func("/changes/any-sequence-is-followed", test_any_sequence_is_followed);
    return g_test_run();
}
