#include "subjects/annotation/annotation.h"

#include "subjects/annotation/events.h"
#include "subjects/any/undo.h"

LsAnnotation ls_annotation_fold(const GPtrArray *events)
{
    LsAnnotation annotation = { NULL, G_MAXINT64 };
    g_autoptr(GHashTable) undone = ls_undone_changes(events);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (ls_is_undone(undone, event))
            continue;
        if (event->type == &ls_annotation_added) {
            annotation.added = LS_PAYLOAD(AnnotationAdded, event);
            annotation.created_at = MIN(annotation.created_at, event->occurred_at);
        } else if (event->type == &ls_annotation_removed) {
            annotation.added = NULL;
        }
    }
    return annotation;
}

json_t *ls_annotation_anchor(const Ls__AnnotationAdded *added)
{
    g_autoptr(json_t) extra = json_loads(added->extra_json, 0, NULL);
    json_t *occurrence = json_object_get(extra, "occurrence");
    return json_pack("{s:O*, s:s*, s:s*}", "occurrence", json_is_integer(occurrence) ? occurrence : NULL,
                     "prefix", ls_json_text(extra, "prefix"), "suffix", ls_json_text(extra, "suffix"));
}

LsSearchable *ls_annotation_searchable(const void *state)
{
    const LsAnnotation *annotation = state;
    if (!annotation->added)
        return NULL;
    LsSearchable *searchable = ls_searchable_new(NULL, annotation->created_at, LS_TIME_NONE);
    ls_searchable_add(searchable, LS_FIELD_NOTES, annotation->added->note);
    ls_searchable_add(searchable, LS_FIELD_NOTES, annotation->added->quote);
    ls_searchable_add_facet(searchable, LS_MARK_STATE, "annotated");
    searchable->belongs_to = annotation->added->link_subject_id;
    return searchable;
}
