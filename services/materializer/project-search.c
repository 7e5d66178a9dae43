/* The rows of the search index. */
#include "common/annotation.h"
#include "common/words/document.h"
#include "services/materializer/projection.h"

static LsRow begin_row(GString *out, const char *subject_id, const char *part_of, gint64 saved_at)
{
    LsRow row = ls_row_begin(g_string_truncate(out, 0));
    ls_row_text(row, subject_id);
    ls_row_text(row, part_of);
    ls_row_time(row, saved_at);
    return row;
}

static void add_row(LsState *state, const char *subject_id, const char *part_of, gint64 saved_at,
                    const LsSearchable *searchable)
{
    GString *out = state->rows[LS_TABLE_SEARCH];
    if (state->only_compared || state->earlier) {
        begin_row(out, subject_id, part_of, saved_at);
        ls_searchable_describe(searchable, out);
        if (state->only_compared || g_string_equal(out, state->earlier->rows[LS_TABLE_SEARCH]))
            return;
    }
    g_autoptr(GString) vector = ls_document_vector(searchable);
    ls_row_bytes(begin_row(out, subject_id, part_of, saved_at), vector->str, vector->len);
}

void ls_state_add_link_words(LsState *state, const LsLink *link)
{
    g_autoptr(LsSearchable) searchable = ls_searchable_link(link);
    add_row(state, link->subject_id, link->alias_of ? link->subject_id : NULL, link->saved_at, searchable);
}

void ls_project_annotation_words(const GPtrArray *events, LsState *state)
{
    LsAnnotation annotation = ls_annotation_fold(events);
    if (!annotation.added)
        return;
    g_autoptr(LsSearchable) searchable = ls_searchable_annotation(annotation.added);
    add_row(state, ((const LsEvent *)events->pdata[0])->subject_id, annotation.added->link_subject_id,
            annotation.created_at, searchable);
}
