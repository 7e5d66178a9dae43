/* A task is a subject too: its state is whether the user has paused its bulk lane. */
#include "subjects/projection.h"
#include "subjects/task/events.h"

#include <string.h>

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    bool *paused = g_new0(bool, 1);
    for (guint i = 0; i < events->len; i++) {
        const LsEventType *type = ((const LsEvent *)events->pdata[i])->type;
        if (type == &ls_task_paused || type == &ls_task_resumed)
            *paused = type == &ls_task_paused;
    }
    return paused;
}

static void project(const void *paused, LsProjection *projection)
{
    if (*(const bool *)paused && g_str_has_prefix(projection->subject_id, LS_TASK_PREFIX))
        ls_row_text(ls_projection_row(projection, "paused_tasks"), "task",
                    projection->subject_id + strlen(LS_TASK_PREFIX));
}

const LsKind ls_task_kind = {
    .subject = "agent.task",
    .event_types = LS_EVENT_TYPES(&ls_work_deferred, &ls_work_failed, &ls_task_paused, &ls_task_resumed),
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("paused_tasks"),
};
