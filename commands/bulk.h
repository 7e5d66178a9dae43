/* Editing, trashing or restoring many entries at once. */
#pragma once

#include "commands/write.h"

typedef struct {
    const json_t *asked;
    const LsEventType *type;
    json_t *payload;
    GPtrArray *subject_ids; /* of the entries that would change */
} LsBulkChange;

/* Works out what @asked means, which is all that a dry run needs. It has an "action", any "changes", and what
 * ls_selection_find() takes, and must last as long as @change. */
bool ls_bulk_change_plan(LsBulkChange *change, LsDb *db, const json_t *asked, GError **error);
void ls_bulk_change_clear(LsBulkChange *change);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsBulkChange, ls_bulk_change_clear)

bool ls_command_change_links(LsWrite *write, LsDb *db, const LsBulkChange *change, GError **error);
