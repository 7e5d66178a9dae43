#include "common/text.h"
#include "subjects/projection.h"
#include "subjects/todo/events.h"
#include "subjects/todo/todo.h"
#include "subjects/words/searchable.h"

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    LsTodo todo;
    return ls_todo_fold(events, &todo) ? g_memdup2(&todo, sizeof todo) : NULL;
}

static void project(const void *state, LsProjection *projection)
{
    const LsTodo *todo = state;
    if (!todo)
        return;
    projection->display_name = g_strdup(todo->title);
    LsRow row = ls_projection_row(projection, "todos");
    ls_row_text(row, "source", todo->source);
    ls_row_text(row, "title", todo->title);
    ls_row_text(row, "project", ls_text_or(todo->project, NULL));
    ls_row_texts(row, "labels", (const char *const *)todo->labels, todo->label_count);
    ls_row_text(row, "due_at", ls_text_or(todo->due_at, NULL));
    ls_row_time(row, "created_at", todo->created_at);
    ls_row_time(row, "modified_at", todo->modified_at);
    ls_row_time(row, "completed_at", todo->completed_at);
    ls_row_bigint(row, "completions", todo->completions);
    ls_row_bool(row, "deleted", todo->deleted);
    ls_row_text(row, "state", ls_todo_state(todo));
}

static LsSearchable *make_searchable(const void *state)
{
    const LsTodo *todo = state;
    if (!todo || todo->deleted)
        return NULL;
    LsSearchable *searchable = ls_searchable_new(NULL, todo->created_at, todo->modified_at);
    ls_searchable_add(searchable, LS_FIELD_TITLE, todo->title);
    ls_searchable_add(searchable, LS_FIELD_NOTES, todo->project);
    for (size_t i = 0; i < todo->label_count; i++) {
        ls_searchable_add(searchable, LS_FIELD_TAGS, todo->labels[i]);
        ls_searchable_add_facet(searchable, LS_MARK_TAG, todo->labels[i]);
    }
    return searchable;
}

const LsKind ls_todo_kind = {
    .subject = "todo.item",
    .event_types = LS_EVENT_TYPES(&ls_item_created, &ls_item_completed, &ls_item_reopened, &ls_item_updated,
                                  &ls_item_deleted),
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("todos"),
    .found_as = "todo",
    .searchable = make_searchable,
};
