#include "common/annotation.h"

LsAnnotation ls_annotation_fold(const GPtrArray *events)
{
    LsAnnotation annotation = { NULL, G_MAXINT64 };
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_ANNOTATION_ADDED) {
            annotation.added = event->annotation_added;
            annotation.created_at = MIN(annotation.created_at, event->occurred_at);
        } else if (event->type->kind == LS_ANNOTATION_REMOVED) {
            annotation.added = NULL;
        }
    }
    return annotation;
}
