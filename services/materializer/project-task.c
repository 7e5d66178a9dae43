/* Whether the user has paused a task's bulk lane. */
#include "services/materializer/projection.h"

#include <string.h>

void ls_project_task(const GPtrArray *events, LsState *state)
{
    bool paused = false;
    for (guint i = 0; i < events->len; i++) {
        LsEventKind kind = ((const LsEvent *)events->pdata[i])->type->kind;
        if (kind == LS_TASK_PAUSED || kind == LS_TASK_RESUMED)
            paused = kind == LS_TASK_PAUSED;
    }
    ls_state_add_subject(state, events, NULL, NULL);

    const char *subject_id = ((const LsEvent *)events->pdata[0])->subject_id;
    if (!paused || !g_str_has_prefix(subject_id, LS_TASK_PREFIX))
        return;
    LsRow row = ls_row_begin(state->rows[LS_TABLE_PAUSED_TASKS]);
    ls_row_text(row, subject_id);
    ls_row_text(row, subject_id + strlen(LS_TASK_PREFIX));
}
