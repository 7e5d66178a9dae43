/* An annotation is what its last event says: adding it again under its id edits it. */
#include "common/text.h"
#include "services/materializer/projection.h"

#define DISPLAY_NAME_BYTES 200

void ls_project_annotation(const GPtrArray *events, LsState *state)
{
    const Ls__AnnotationAdded *annotation = NULL;
    gint64 created_at = G_MAXINT64;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_ANNOTATION_ADDED) {
            annotation = event->annotation_added;
            created_at = MIN(created_at, event->occurred_at);
        } else if (event->type->kind == LS_ANNOTATION_REMOVED) {
            annotation = NULL;
        }
    }
    const char *text = annotation ? ls_text_or(annotation->quote, annotation->note) : "";
    g_autofree char *display_name = g_strndup(text, ls_text_fit(text, DISPLAY_NAME_BYTES));
    ls_state_add_subject(state, events, display_name, NULL);
    if (!annotation)
        return;

    LsRow row = ls_row_begin(state->rows[LS_TABLE_ANNOTATIONS]);
    ls_row_text(row, ((const LsEvent *)events->pdata[0])->subject_id);
    ls_row_text(row, annotation->link_subject_id);
    ls_row_text(row, annotation->quote);
    ls_row_text(row, annotation->note);
    ls_row_time(row, created_at);
}
