/* Events, read back from the ledger. */
#pragma once

#include "common/db.h"
#include "common/event.h"
#include "common/tag-renames.h"

typedef enum {
    LS_FATE_UNKNOWN,
    LS_FATE_STORED,
    LS_FATE_FORGOTTEN,
    LS_FATE_DEAD_LETTER,
} LsFate;

/* What has become of each of the event ids @ids. */
LsFate *ls_ledger_fates(LsDb *db, const GPtrArray *ids, GError **error);

/* The event in a row whose first three columns are raw, lane and received_at. */
LsEvent *ls_ledger_event(const PGresult *result, int row, GError **error);

/* Those of all the rows. An event of a type that was undeclared when it came may not fit what a later
 * release declares. It stays in the ledger, and is left out here so that its subject can still be read. */
GPtrArray *ls_ledger_events(const PGresult *result);

/* Maps each of @subject_ids that has events about one of @subjects to an array of them,
 * in no order. Events that occurred after @as_of are left out, unless that is LS_TIME_NONE. */
GHashTable *ls_ledger_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                gint64 as_of, GError **error);

/* The same for one @subject. */
GHashTable *ls_ledger_histories_of(LsDb *db, const GPtrArray *subject_ids, const char *subject, gint64 as_of,
                                   GError **error);

LsTagRenames *ls_ledger_tag_renames(LsDb *db, gint64 as_of, GError **error);

GHashTable *ls_histories_new(void);
void ls_histories_add(GHashTable *histories, const LsEvent *event);
