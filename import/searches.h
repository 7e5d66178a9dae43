/* The saved searches that an export holds, such as Karakeep's smart lists. */
#pragma once

#include "import/report.h"

/* The events for those of @found, which is as LsImportRow has it, that the library lacks. Each of the others
 * is there already, was deleted by the user, or is named in @report. */
GPtrArray *ls_import_plan_searches(LsDb *db, const json_t *found, const LsImportOptions *options,
                                   const LsOutbox *outbox, LsImportReport *report, GError **error);

/* Takes away those that the import brought, unless the user has changed or used them. Returns how many, or
 * -1.
 */
int ls_import_undo_searches(LsDb *db, LsOutbox *outbox, const char *import_id, GError **error);
