#include "common/text.h"
#include "subjects/annotation/annotation.h"
#include "subjects/annotation/events.h"
#include "subjects/projection.h"

#define DISPLAY_NAME_BYTES 200

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    LsAnnotation annotation = ls_annotation_fold(events);
    return g_memdup2(&annotation, sizeof annotation);
}

static void project(const void *state, LsProjection *projection)
{
    const LsAnnotation *annotation = state;
    const Ls__AnnotationAdded *added = annotation->added;
    if (!added)
        return;
    const char *text = ls_text_or(added->quote, added->note);
    projection->display_name = ls_text_start(text, DISPLAY_NAME_BYTES);

    g_autoptr(json_t) anchor = ls_annotation_anchor(added);
    LsRow row = ls_projection_row(projection, "annotations");
    ls_row_text(row, "link_subject_id", added->link_subject_id);
    ls_row_text(row, "quote", added->quote);
    ls_row_text(row, "note", added->note);
    ls_row_time(row, "created_at", annotation->created_at);
    ls_row_jsonb(row, "anchor", anchor);
}

const LsKind ls_annotation_kind = {
    .subject = "annotation",
    .event_types = LS_EVENT_TYPES(&ls_annotation_added, &ls_annotation_removed),
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("annotations"),
    .found_as = "annotation",
    .searchable = ls_annotation_searchable,
};
