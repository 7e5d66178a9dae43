/* How far the pipeline has got. */
#pragma once

#include "common/db.h"
#include "common/json.h"
#include "subjects/task.h"

/* The database's part of `lifestream status`. */
json_t *ls_work_status(LsDb *db, GError **error);

/* What is left of an import or a mass redo: {"requested", "due", "retrying"}, counted in links. */
json_t *ls_work_progress(LsDb *db, const char *correlation_id, GError **error);

/* Which links a mass redo takes. With neither condition, it takes all. */
typedef struct {
    const LsTask *task;
    bool failed;
    const char *not_by_model; /* those whose enrichment was made by anything else */
} LsRedoFilter;

/* The subject ids, in column 0. */
PGresult *ls_work_select_for_redo(LsDb *db, const LsRedoFilter *filter, GError **error);
