#include "query/history/life.h"

#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "subjects/todo/events.h"
#include "subjects/todo/todo.h"

static json_t *todo_json(const LsTodo *todo)
{
    return json_pack("{s:s, s:s, s:s, s:s, s:s?, s:o, s:s?, s:o, s:o, s:o, s:i}", /* clang-format off */
        "subject_id", todo->subject_id,
        "source", todo->source,
        "title", todo->title,
        "state", ls_todo_state(todo),
        "project", ls_text_or(todo->project, NULL),
        "labels", ls_json_from_strings((const char *const *)todo->labels, todo->label_count),
        "due_at", ls_text_or(todo->due_at, NULL),
        "created_at", ls_json_from_time(todo->created_at),
        "modified_at", ls_json_from_time(todo->modified_at),
        "completed_at", ls_json_from_time(todo->completed_at),
        "completions", (int)todo->completions); /* clang-format on */
}

/* Todos are small, so even their present state is read through the fold. */
static json_t *fold_todos(LsDb *db, const GPtrArray *ids, const char *state, gint64 as_of, GError **error)
{
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, ids, ls_item_created.subject, as_of, error);
    if (!histories)
        return NULL;
    json_t *todos = json_array();
    for (guint i = 0; i < ids->len; i++) {
        const GPtrArray *history = g_hash_table_lookup(histories, ids->pdata[i]);
        LsTodo todo;
        if (history && ls_todo_fold(history, &todo) &&
            (state ? g_str_equal(state, "all") || g_str_equal(state, ls_todo_state(&todo)) : !todo.deleted))
            json_array_append_new(todos, todo_json(&todo));
    }
    return todos;
}

json_t *ls_todos_list(LsDb *db, const char *state, gint64 as_of, const LsPaging *paging, GError **error)
{
    if (state &&
        !g_strv_contains((const char *const[]){ "open", "completed", "deleted", "all", NULL }, state)) {
        ls_fail(error, LS_ERROR_INVALID, "state: must be open, completed, deleted or all");
        return NULL;
    }
    g_autofree char *until = ls_db_time_text(as_of);
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(db, "query/history/sql/list-todos", LS_PARAMS(state, until), paging, &page, error))
        return NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (int row = 0; row < page.count; row++)
        g_ptr_array_add(ids, (char *)ls_db_text(page.rows, row, 1));
    json_t *todos = fold_todos(db, ids, state, as_of, error);
    return todos ? ls_page_new(todos, page.next) : NULL;
}

json_t *ls_todos_get(LsDb *db, const char *subject_id, gint64 as_of, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)subject_id);
    g_autoptr(json_t) todos = fold_todos(db, ids, "all", as_of, error);
    if (todos && json_array_size(todos) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no todo %s", subject_id);
    return json_incref(json_array_get(todos, 0));
}

json_t *ls_annotations_list(LsDb *db, const char *link_id, const LsPaging *paging, GError **error)
{
    return ls_page_query(db, "query/history/sql/list-annotations", LS_PARAMS(link_id), paging, error);
}

json_t *ls_subjects_get(LsDb *db, const char *subject_id, GError **error)
{
    return ls_db_select_one(db, "query/history/sql/get-subject", LS_PARAMS(subject_id), error,
                            "there is no subject %s", subject_id);
}
