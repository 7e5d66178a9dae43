/* An annotation is what its last event says: adding it again under its id edits it. */
#pragma once

#include "common/event.h"

typedef struct {
    const Ls__AnnotationAdded *added; /* NULL if it was removed */
    gint64 created_at;
} LsAnnotation;

/* Points into @events, which are in fold order. */
LsAnnotation ls_annotation_fold(const GPtrArray *events);
