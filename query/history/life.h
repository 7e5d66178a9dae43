/* What is in the log besides links: todos and annotations. */
#pragma once

#include "query/page.h"

/* @state is open, completed, deleted or all; NULL is all but the deleted. The last created come first.
 * With @as_of, a page may be short although more follow. */
json_t *ls_todos_list(LsDb *db, const char *state, gint64 as_of, const LsPaging *paging, GError **error);
json_t *ls_todos_get(LsDb *db, const char *subject_id, gint64 as_of, GError **error);

/* Those of one entry, or of all if @link_id is NULL. */
json_t *ls_annotations_list(LsDb *db, const char *link_id, const LsPaging *paging, GError **error);

/* Its row of the table subjects, with the number of its events. */
json_t *ls_subjects_get(LsDb *db, const char *subject_id, GError **error);
