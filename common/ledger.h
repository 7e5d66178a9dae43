/* Events, read back from the ledger. */
#pragma once

#include "common/db.h"
#include "common/event.h"

/* The event in a row whose first three columns are raw, lane and received_at. */
LsEvent *ls_ledger_event(const PGresult *result, int row, GError **error);

/* Maps each of @subject_ids that has events about one of @subjects to an array of them,
 * in no order. Events that occurred after @as_of are left out, unless that is LS_TIME_NONE. */
GHashTable *ls_ledger_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                gint64 as_of, GError **error);

GHashTable *ls_ledger_link_histories(LsDb *db, const GPtrArray *subject_ids, gint64 as_of, GError **error);

GHashTable *ls_histories_new(void);
void ls_histories_add(GHashTable *histories, const LsEvent *event);
