#include "subjects/annotation/events.h"

#include "common/event-summary.h"
#include "common/text.h"
#include "subjects/link/id.h"

static bool check_annotation(const LsEvent *event, char **subject_id, GError **error)
{
    *subject_id = g_strconcat("anno:", event->id, NULL);
    return ls_check_link_id("link_subject_id", LS_PAYLOAD(AnnotationAdded, event)->link_subject_id, error);
}

static char *describe_annotation(const LsEvent *event)
{
    const Ls__AnnotationAdded *annotation = LS_PAYLOAD(AnnotationAdded, event);
    return g_strdup(ls_text_or(annotation->note, annotation->quote));
}

LS_DESCRIBE_AS(describe_annotation_removed, "removed the highlight")

const LsEventType ls_annotation_added = {
    LS_EVENT_TYPE("annotation.added", "annotation", annotation_added, FULL),
    .always_declared = true,
    .check = check_annotation,
    .describe = describe_annotation,
};

const LsEventType ls_annotation_removed = {
    LS_EVENT_TYPE("annotation.removed", "annotation", event, FULL),
    .always_declared = true,
    .describe = describe_annotation_removed,
};
