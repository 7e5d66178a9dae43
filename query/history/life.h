/* What is in the log besides links: todos, sensors and annotations. */
#pragma once

#include "query/page.h"

/* @state is open, completed, deleted or all; NULL is all but the deleted. The last created come first.
 * With @as_of, a page may be short although more follow. */
json_t *ls_todos_list(LsDb *db, const char *state, gint64 as_of, const LsPaging *paging, GError **error);
json_t *ls_todos_get(LsDb *db, const char *subject_id, gint64 as_of, GError **error);

/* Each sensor with its latest reading. */
json_t *ls_sensors_list(LsDb *db, GError **error);

typedef struct {
    const char *subject_id;
    gint64 since; /* or LS_TIME_NONE, as @until */
    gint64 until;
    const char *by;   /* NULL for single readings, or hour or day */
    const char *zone; /* that says where days begin; NULL for UTC */
} LsReadingFilter;

json_t *ls_readings_list(LsDb *db, const LsReadingFilter *filter, const LsPaging *paging, GError **error);

/* Those of one entry, or of all if @link_id is NULL. */
json_t *ls_annotations_list(LsDb *db, const char *link_id, const LsPaging *paging, GError **error);

/* Its row of the table subjects, with the number of its events. */
json_t *ls_subjects_get(LsDb *db, const char *subject_id, GError **error);
