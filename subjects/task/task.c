#include "subjects/task.h"

#include "subjects/task/events.h"

const LsTask *ls_task_find(const char *name)
{
    for (const LsTask *task = ls_tasks; task->name; task++)
        if (g_strcmp0(task->name, name) == 0)
            return task;
    return NULL;
}

char *ls_task_choices(bool for_redo)
{
    GString *list = g_string_new(NULL);
    const char *held = NULL;
    for (const LsTask *task = ls_tasks; task->name; task++) {
        if (for_redo && !task->request)
            continue;
        if (held)
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", held);
        held = task->name;
    }
    g_string_append_printf(list, "%s%s", list->len > 0 ? " or " : "", held ? held : "");
    return g_string_free(list, FALSE);
}

static LsWork after_job(const LsTask *task, const LsWork *work, const LsEvent *end)
{
    if (task->interval == 0)
        return (LsWork){ 0 };
    return (LsWork){ .cause = work->cause,
                     .due_at = end->occurred_at + task->interval,
                     .deferred_at = end->occurred_at,
                     .round = work->round + 1 };
}

LsWork ls_task_work(const LsTask *task, const void *state, const GPtrArray *events)
{
    const LsKind *kind = ls_kind_find(task->subject);
    LsWork work = { 0 };
    if (kind->is_active && !kind->is_active(state))
        return work;
    if (task->work)
        return task->work(state);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        bool is_ours = g_strcmp0(ls_work_task_of(event), task->name) == 0;
        if (event->type == task->woken_by || event->type == task->request ||
            (task->is_called_for && task->is_called_for(event)))
            work = ls_work_caused_by(event);
        else if (is_ours && event->type == &ls_work_deferred)
            ls_work_defer(&work, event);
        else if ((is_ours || event->type == task->result) && ls_work_is_answered(&work, event))
            work = after_job(task, &work, event);
    }
    return work;
}
