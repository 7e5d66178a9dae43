/* The rows of the search index. */
#pragma once

#include "subjects/annotation/annotation.h"
#include "subjects/link/link.h"
#include "subjects/projection.h"

void ls_project_link_words(const LsLink *link, LsProjection *projection);
void ls_project_annotation_words(const LsAnnotation *annotation, LsProjection *projection);
