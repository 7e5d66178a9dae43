#include "subjects/todo/todo.h"

#include "common/text.h"
#include "subjects/todo/events.h"

/* Events of one instant go in this order: a recurring task is completed, and then open again. */
static int rank_of(const LsEvent *event)
{
    static const LsEventType *const order[] = { &ls_item_created, &ls_item_completed, &ls_item_reopened,
                                                &ls_item_updated, &ls_item_deleted };
    for (int rank = 0; rank < (int)G_N_ELEMENTS(order); rank++)
        if (event->type == order[rank])
            return rank;
    return -1;
}

static int compare_by_occurrence(const void *left, const void *right)
{
    const LsEvent *a = *(LsEvent *const *)left;
    const LsEvent *b = *(LsEvent *const *)right;
    if (a->occurred_at != b->occurred_at)
        return a->occurred_at < b->occurred_at ? -1 : 1;
    return rank_of(a) - rank_of(b);
}

static void apply(LsTodo *todo, const LsEvent *event, gint64 *last_completion)
{
    /* An update says all there is. The others may say only what happened: sources blank a deleted task. */
    const Ls__ItemChanged *item = LS_PAYLOAD(ItemChanged, event);
    const LsEventType *type = event->type;
    bool whole = type == &ls_item_updated;
    todo->title = ls_text_or(item->title, todo->title);
    todo->project = whole ? item->project : ls_text_or(item->project, todo->project);
    todo->due_at = whole ? item->due_at : ls_text_or(item->due_at, todo->due_at);
    if (whole || item->n_labels > 0) {
        todo->labels = item->labels;
        todo->label_count = item->n_labels;
    }
    if (type == &ls_item_completed) {
        todo->completions += event->occurred_at != *last_completion;
        todo->completed_at = *last_completion = event->occurred_at;
    }
    if (type == &ls_item_reopened)
        todo->completed_at = LS_TIME_NONE;
    todo->deleted =
        type == &ls_item_deleted || (todo->deleted && type != &ls_item_reopened && type != &ls_item_created);
    todo->modified_at = event->occurred_at;
}

bool ls_todo_fold(const GPtrArray *events, LsTodo *todo)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        if (rank_of(events->pdata[i]) >= 0)
            g_ptr_array_add(ordered, events->pdata[i]);
    if (ordered->len == 0)
        return false;
    /* The second sort is stable, so the first settles its ties. */
    ls_events_sort(ordered);
    g_ptr_array_sort(ordered, compare_by_occurrence);

    const LsEvent *first = ordered->pdata[0];
    *todo =
        (LsTodo){ first->subject_id,           first->source, "", "", "", .created_at = first->occurred_at,
                  .completed_at = LS_TIME_NONE };
    gint64 last_completion = LS_TIME_NONE;
    for (guint i = 0; i < ordered->len; i++)
        apply(todo, ordered->pdata[i], &last_completion);
    return true;
}

const char *ls_todo_state(const LsTodo *todo)
{
    if (todo->deleted)
        return "deleted";
    return todo->completed_at == LS_TIME_NONE ? "open" : "completed";
}
