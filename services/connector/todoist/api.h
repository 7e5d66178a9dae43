/* The three calls of Todoist's API v1 that together tell all that happened. Tasks are gathered in objects,
 * by their ids. */
#pragma once

#include "services/connector/remote.h"

/* What Sync has told us so far. */
typedef struct {
    char *token;      /* NULL before the first sync */
    json_t *projects; /* their names by id */
} LsSyncState;

void ls_sync_state_clear(LsSyncState *state);

/* Returns the tasks that changed since @from, and fills @to. If @full is set, they include every open task;
 * a full sync says nothing of those that were completed or deleted. */
json_t *ls_todoist_sync(LsRemote *remote, const LsSyncState *from, LsSyncState *to, bool *full,
                        GError **error);

/* Adds the tasks that were completed after @since to @tasks, unless they are there. */
bool ls_todoist_add_completed(LsRemote *remote, gint64 since, json_t *tasks, GError **error);

/* An array of the activity log's entries for each recurring task that was completed after @since. Nothing
 * else tells such a completion from a postponement. */
json_t *ls_todoist_occurrences(LsRemote *remote, gint64 since, GError **error);
