/* A subject's files: all that any of its events names, so an old version keeps its own. */
#pragma once

#include "common/event-files.h"
#include "subjects/projection.h"

/* The LsFile of @events in their order, each once for a role and an address. They stay the events'. */
GPtrArray *ls_subject_files(const GPtrArray *events);

/* Adds their rows to subject_files. One that none of the events @heeded names has the role "ignored": it is
 * kept as long as its event is, but not shown. */
void ls_subject_files_project(const GPtrArray *events, const GPtrArray *heeded, LsProjection *projection);

/* As an entry's `files`. */
json_t *ls_subject_files_json(const GPtrArray *events);
