#include "services/materializer/projection.h"

#include "common/text.h"

static const char *const table_names[LS_TABLES] = {
    "subjects",    "links", "link_content", "link_metadata", "work",         "paused_tasks",
    "tag_aliases", "todos", "annotations",  "search",        "shared_links", "former_saves",
};

static const struct {
    const char *subject;
    void (*project)(const GPtrArray *events, LsState *state);
} projections[] = {
    { "link", ls_project_link },
    { "todo.item", ls_project_todo },
    { "annotation", ls_project_annotation },
    { "annotation", ls_project_annotation_words },
    { "agent.task", ls_project_task },
    { "tags", ls_project_tag_aliases },
};

const char *ls_table_name(LsTable table)
{
    return table_names[table];
}

bool ls_subject_is_folded(const char *subject)
{
    for (size_t i = 0; i < G_N_ELEMENTS(projections); i++)
        if (g_str_equal(projections[i].subject, subject))
            return true;
    return false;
}

void ls_project(const GPtrArray *history, LsState *state)
{
    for (LsTable table = 0; table < LS_TABLES; table++)
        g_string_truncate(state->rows[table], 0);

    g_autoptr(GPtrArray) events = g_ptr_array_sized_new(history->len);
    for (size_t i = 0; i < G_N_ELEMENTS(projections); i++) {
        g_ptr_array_set_size(events, 0);
        for (guint j = 0; j < history->len; j++)
            if (g_str_equal(((const LsEvent *)history->pdata[j])->subject, projections[i].subject))
                g_ptr_array_add(events, history->pdata[j]);
        if (events->len == 0)
            continue;
        ls_events_sort(events);
        projections[i].project(events, state);
    }
}

void ls_state_add_subject(LsState *state, const GPtrArray *events, const char *display_name,
                          const char *visibility)
{
    const LsEvent *first = events->pdata[0];
    gint64 created_at = first->occurred_at;
    for (guint i = 1; i < events->len; i++)
        created_at = MIN(created_at, ((const LsEvent *)events->pdata[i])->occurred_at);

    LsRow row = ls_row_begin(state->rows[LS_TABLE_SUBJECTS]);
    ls_row_text(row, first->subject);
    ls_row_text(row, first->subject_id);
    ls_row_time(row, created_at);
    ls_row_text(row, ls_text_or(display_name, NULL));
    ls_row_text(row, ls_text_or(visibility, "private"));
    ls_row_jsonb(row, NULL);
}
