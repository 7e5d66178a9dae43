#include "common/annotation.h"
#include "common/text.h"
#include "services/materializer/projection.h"

#define DISPLAY_NAME_BYTES 200

void ls_project_annotation(const GPtrArray *events, LsState *state)
{
    LsAnnotation folded = ls_annotation_fold(events);
    const Ls__AnnotationAdded *annotation = folded.added;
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
    ls_row_time(row, folded.created_at);
    g_autoptr(json_t) anchor = ls_annotation_anchor(annotation);
    ls_row_jsonb(row, anchor);
}
