/* An annotation is what its last event says: adding it again under its id edits it. */
#pragma once

#include "common/event.h"
#include "common/json.h"
#include "subjects/words/searchable.h"

typedef struct {
    const Ls__AnnotationAdded *added; /* NULL if it was removed */
    gint64 created_at;
} LsAnnotation;

/* Points into @events, which are in fold order. */
LsAnnotation ls_annotation_fold(const GPtrArray *events);

/* Those that it has of "prefix" and "suffix", the text around its quote, and "occurrence". */
json_t *ls_annotation_anchor(const Ls__AnnotationAdded *added);

/* Takes an LsAnnotation. NULL if it was removed. */
LsSearchable *ls_annotation_searchable(const void *state);
