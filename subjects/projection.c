#include "subjects/projection.h"

#include "common/text.h"
#include "subjects/files.h"
#include "subjects/task.h"

static void *list_tables(void *unused)
{
    GPtrArray *names = g_ptr_array_new();
    g_ptr_array_add(names, "subjects");
    g_ptr_array_add(names, "work");
    g_ptr_array_add(names, "abridged_events");
    g_ptr_array_add(names, "subject_files");
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        for (const char *const *table = (*kind)->tables; table && *table; table++)
            if (!g_ptr_array_find_with_equal_func(names, *table, g_str_equal, NULL))
                g_ptr_array_add(names, (char *)*table);
    g_ptr_array_add(names, NULL);
    return g_ptr_array_free(names, FALSE);
}

const char *const *ls_folded_tables(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_tables, NULL);
}

LsProjection ls_projection_new(void)
{
    guint count = g_strv_length((char **)ls_folded_tables());
    LsProjection projection = { g_new0(LsRows, count + 1) };
    for (guint i = 0; i < count; i++)
        projection.tables[i] = ls_rows_new();
    return projection;
}

void ls_projection_clear(LsProjection *projection)
{
    for (LsRows *rows = projection->tables; rows->bytes; rows++)
        ls_rows_clear(rows);
    g_free(projection->tables);
}

static LsRows *rows_of(const LsProjection *projection, const char *table)
{
    const char *const *names = ls_folded_tables();
    for (size_t i = 0; names[i]; i++)
        if (g_str_equal(names[i], table))
            return &projection->tables[i];
    g_error("no kind of subject lists the table %s", table);
}

LsRow ls_projection_row(LsProjection *projection, const char *table)
{
    LsRow row = ls_row_begin(rows_of(projection, table));
    ls_row_text(row, "subject_id", projection->subject_id);
    return row;
}

void ls_row_long_text(LsRow row, const char *column, const LsEvent *event, const char *text)
{
    bool missing = event && event->abridged;
    ls_row_text(row, column, missing ? event->id : ls_text_or(text, NULL));
    row.rows->incomplete |= missing;
}

static void add_subject(LsProjection *projection, const GPtrArray *events)
{
    const LsEvent *first = events->pdata[0];
    gint64 created_at = first->occurred_at;
    for (guint i = 1; i < events->len; i++)
        created_at = MIN(created_at, ((const LsEvent *)events->pdata[i])->occurred_at);

    LsRow row = ls_projection_row(projection, "subjects");
    ls_row_text(row, "subject", first->subject);
    ls_row_time(row, "created_at", created_at);
    ls_row_text(row, "display_name", ls_text_or(projection->display_name, NULL));
    ls_row_text(row, "visibility", projection->visibility);
}

static void add_work(LsProjection *projection, const LsTask *task, const void *state, const GPtrArray *events)
{
    LsWork work = ls_task_work(task, state, events);
    if (!work.cause)
        return;
    g_autofree char *queue = task->queue ? task->queue(state) : NULL;
    LsRow row = ls_projection_row(projection, "work");
    ls_row_text(row, "task", task->name);
    ls_row_text(row, "lane", ls_lane_name(work.cause->lane));
    ls_row_text(row, "queue", queue ? queue : "");
    ls_row_time(row, "due_at", work.due_at);
    ls_row_uuid(row, "cause_id", work.cause->id);
    ls_row_uuid(row, "correlation_id", work.cause->correlation_id);
    ls_row_bigint(row, "attempts", work.attempts);
    ls_row_text(row, "reason", work.reason);
    ls_row_time(row, "deferred_at", work.deferred_at != 0 ? work.deferred_at : LS_TIME_NONE);
}

static void add_abridged(LsProjection *projection, const LsEvent *event)
{
    g_autoptr(GBytes) bytes = ls_event_abridge(event);
    if (!bytes)
        return;
    LsRow row = ls_projection_row(projection, "abridged_events");
    ls_row_uuid(row, "id", event->id);
    ls_row_bytes(row, "raw", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void project_subject(const LsKind *kind, const GPtrArray *events, LsProjection *projection)
{
    projection->subject_id = ((const LsEvent *)events->pdata[0])->subject_id;
    projection->visibility = "private";
    void *state = kind->fold(events, projection->renames);
    kind->project(state, projection);
    add_subject(projection, events);
    g_autoptr(GPtrArray) heeded = kind->heeded ? kind->heeded(state) : NULL;
    ls_subject_files_project(events, heeded ? heeded : events, projection);
    for (const LsTask *task = ls_tasks; task->name; task++)
        if (g_str_equal(task->subject, kind->subject))
            add_work(projection, task, state, events);
    for (guint i = 0; i < events->len; i++)
        add_abridged(projection, events->pdata[i]);
    g_clear_pointer(&projection->display_name, g_free);
    kind->free(state);
}

void ls_project(const GPtrArray *history, LsProjection *projection)
{
    for (LsRows *rows = projection->tables; rows->bytes; rows++)
        ls_rows_empty(rows);

    g_autoptr(GPtrArray) events = g_ptr_array_sized_new(history->len);
    for (const LsKind *const *kind = ls_kinds; *kind; kind++) {
        g_ptr_array_set_size(events, 0);
        for (guint i = 0; (*kind)->fold && i < history->len; i++)
            if (g_str_equal(((const LsEvent *)history->pdata[i])->subject, (*kind)->subject))
                g_ptr_array_add(events, history->pdata[i]);
        if (events->len == 0)
            continue;
        ls_events_sort(events);
        project_subject(*kind, events, projection);
    }
}
