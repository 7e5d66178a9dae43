#include "common/text.h"
#include "common/todo.h"
#include "services/materializer/projection.h"

void ls_project_todo(const GPtrArray *events, LsState *state)
{
    LsTodo todo;
    bool exists = ls_todo_fold(events, &todo);
    ls_state_add_subject(state, events, exists ? todo.title : NULL, NULL);
    if (!exists)
        return;

    LsRow row = ls_row_begin(state->rows[LS_TABLE_TODOS]);
    ls_row_text(row, todo.subject_id);
    ls_row_text(row, todo.source);
    ls_row_text(row, todo.title);
    ls_row_text(row, ls_text_or(todo.project, NULL));
    ls_row_texts(row, (const char *const *)todo.labels, todo.label_count);
    ls_row_text(row, ls_text_or(todo.due_at, NULL));
    ls_row_time(row, todo.created_at);
    ls_row_time(row, todo.modified_at);
    ls_row_time(row, todo.completed_at);
    ls_row_bigint(row, todo.completions);
    ls_row_bool(row, todo.deleted);
}
