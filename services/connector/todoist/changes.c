#include "services/connector/todoist/changes.h"

#include "common/id.h"
#include "common/text.h"
#include "services/connector/past.h"
#include "subjects/todo/events.h"
#include "subjects/todo/todo.h"

/* The activity log and the task itself date the same completion a little differently. */
#define SAME_COMPLETION (5 * G_TIME_SPAN_SECOND)

typedef struct {
    const LsTaskNews *news;
    GPtrArray *events;
    bool is_known;
    LsTodo known;
    LsTodo told;         /* only what events carry: title, project, labels and due_at */
    gint64 completed_at; /* once the events are applied */
} Comparison;

static void add_event(Comparison *comparison, const LsEventType *type, const LsTodo *todo, gint64 time,
                      const char *key)
{
    Ls__ItemChanged item = LS__ITEM_CHANGED__INIT;
    item.base.descriptor = type->descriptor;
    item.external_id = (char *)comparison->news->id;
    item.title = (char *)todo->title;
    item.project = (char *)todo->project;
    item.labels = (char **)todo->labels;
    item.n_labels = todo->label_count;
    item.due_at = (char *)todo->due_at;

    LsUuid id = ls_uuid_derive(LS_TODOIST, item.external_id, type->name, key, NULL);
    const LsDraft draft = {
        .type = type, .id = id.text, .source = LS_TODOIST, .occurred_at = &time, .lane = ls_past_lane(time)
    };
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_new(&draft, &item.base, &error);
    if (event)
        g_ptr_array_add(comparison->events, event);
    else
        g_warning("left out a change to a task in Todoist: %s", error->message);
}

/* A change that Todoist dates in the task's field @dated_by. To take effect it has to follow all that is
 * known, so it happened now if that date is missing, or as old as it is when a project was renamed. */
static gint64 add_change(Comparison *comparison, const LsEventType *type, const char *dated_by)
{
    const LsTaskNews *news = comparison->news;
    gint64 said = ls_json_time(news->task, dated_by);
    gint64 previous = comparison->is_known ? comparison->known.modified_at : news->forgotten_at;
    gint64 time = said > MAX(previous, 0) ? said : MAX(news->now, previous + 1);
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT " after %" G_GINT64_FORMAT, said, previous);
    add_event(comparison, type, &comparison->told, time, key);
    return time;
}

static bool same_fields(const LsTodo *a, const LsTodo *b)
{
    bool same = g_str_equal(a->title, b->title) && g_str_equal(a->project, b->project) &&
                g_str_equal(a->due_at, b->due_at) && a->label_count == b->label_count;
    for (size_t i = 0; same && i < a->label_count; i++)
        same = g_str_equal(a->labels[i], b->labels[i]);
    return same;
}

/* An archived project has no name here, so its tasks keep the one they had. */
static void read_task(Comparison *comparison, GPtrArray *labels)
{
    const json_t *task = comparison->news->task;
    size_t i;
    const json_t *label;
    json_array_foreach (json_object_get(task, "labels"), i, label)
        if (json_is_string(label))
            g_ptr_array_add(labels, (char *)json_string_value(label));

    LsTodo *told = &comparison->told;
    const char *project_id = ls_text_or(ls_json_text(task, "project_id"), "");
    told->title = ls_text_or(ls_json_text(task, "content"), told->title);
    told->project = ls_text_or(ls_json_text(comparison->news->projects, project_id), told->project);
    told->due_at = ls_text_or(ls_json_text(json_object_get(task, "due"), "date"), "");
    told->labels = (char *const *)labels->pdata;
    told->label_count = labels->len;
}

static void compare_task(Comparison *comparison)
{
    const LsTaskNews *news = comparison->news;
    const LsTodo *known = &comparison->known;
    bool is_new = !comparison->is_known && news->forgotten_at == LS_TIME_NONE;
    if (!comparison->is_known || known->deleted)
        add_change(comparison, &ls_item_created, is_new ? "added_at" : "updated_at");
    if (comparison->is_known && !same_fields(known, &comparison->told))
        add_change(comparison, &ls_item_updated, "updated_at");

    bool was_completed = known->completed_at != LS_TIME_NONE;
    if (ls_json_flag(news->task, "checked")) {
        if (!was_completed || ls_json_time(news->task, "completed_at") > known->completed_at)
            comparison->completed_at = add_change(comparison, &ls_item_completed, "completed_at");
    } else if (was_completed) {
        add_change(comparison, &ls_item_reopened, "updated_at");
        comparison->completed_at = LS_TIME_NONE;
    }
}

/* Only a completion that was read from the task itself has a due date. */
static bool has_completion_at(const GPtrArray *history, gint64 time)
{
    for (guint i = 0; i < history->len; i++) {
        const LsEvent *event = history->pdata[i];
        if (event->type == &ls_item_completed &&
            ABS(event->occurred_at - time) <= (*LS_PAYLOAD(ItemChanged, event)->due_at ? SAME_COMPLETION : 0))
            return true;
    }
    return false;
}

/* Each occurrence is completed and at once open again. The pair carries the present title and no due date,
 * so that it changes nothing else wherever it falls among the task's other events. */
static bool add_occurrences(Comparison *comparison, const GPtrArray *history)
{
    const LsTaskNews *news = comparison->news;
    gint64 last =
        comparison->completed_at == LS_TIME_NONE ? G_MAXINT64 : comparison->completed_at - SAME_COMPLETION;
    guint before = comparison->events->len;
    size_t i;
    const json_t *entry;
    json_array_foreach (news->completions, i, entry) {
        gint64 time = ls_json_time(entry, "event_date");
        if (time <= news->forgotten_at || time > last || has_completion_at(history, time))
            continue;
        const char *title_then = ls_json_text(json_object_get(entry, "extra_data"), "content");
        const LsTodo todo = { .title = ls_text_or(comparison->told.title, title_then),
                              .project = comparison->told.project };
        add_event(comparison, &ls_item_completed, &todo, time, ls_time_format(time).text);
        add_event(comparison, &ls_item_reopened, &todo, time, ls_time_format(time).text);
    }
    return comparison->events->len > before;
}

void ls_task_changes_add(GPtrArray *events, const GPtrArray *history, const LsTaskNews *news)
{
    Comparison comparison = { news, events };
    comparison.is_known = ls_todo_fold(history, &comparison.known);
    if (!comparison.is_known)
        comparison.known = (LsTodo){ .title = "", .project = "", .due_at = "", .completed_at = LS_TIME_NONE };
    comparison.told = comparison.known;
    comparison.completed_at = comparison.known.completed_at;

    bool stays_forgotten = !comparison.is_known && news->forgotten_at != LS_TIME_NONE &&
                           ls_json_time(news->task, "updated_at") <= news->forgotten_at;
    bool gone = news->task ? ls_json_flag(news->task, "is_deleted")
                           : news->all_mentioned && comparison.completed_at == LS_TIME_NONE;
    if (stays_forgotten || (!comparison.is_known && !news->task && !gone))
        return;

    /* A deleted task's fields are blanked. */
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    if (news->task && !gone) {
        read_task(&comparison, labels);
        compare_task(&comparison);
    }
    bool occurred = add_occurrences(&comparison, history);
    if (gone && (comparison.is_known || occurred) && !comparison.known.deleted)
        add_change(&comparison, &ls_item_deleted, "updated_at");
}
