/* Events, read back from the ledger. */
#pragma once

#include "common/db.h"
#include "common/event.h"

/* How a message ended up in PostgreSQL. */
typedef enum {
    LS_ARRIVAL_UNKNOWN,
    LS_ARRIVAL_STORED,
    LS_ARRIVAL_FORGOTTEN,
    LS_ARRIVAL_DEAD_LETTER,
} LsArrival;

/* What has become of each of the event ids @ids. */
LsArrival *ls_ledger_arrivals(LsDb *db, const GPtrArray *ids, GError **error);

/* The event in a row whose first three columns are raw, lane and received_at. */
LsEvent *ls_ledger_event(const PGresult *result, int row, GError **error);

/* Those of all the rows. */
GPtrArray *ls_ledger_events(const PGresult *result);

/* Maps each of @subject_ids that has events about one of @subjects to an array of them,
 * in no order. Events that occurred after @as_of are left out, unless that is LS_TIME_NONE. */
GHashTable *ls_ledger_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                gint64 as_of, GError **error);

/* The same for one @subject. */
GHashTable *ls_ledger_histories_of(LsDb *db, const GPtrArray *subject_ids, const char *subject, gint64 as_of,
                                   GError **error);

/* The same up to now, with long events abridged. */
GHashTable *ls_ledger_abridged_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                         GError **error);

/* The same, where a history holds only the event that occurred last of those of @types, which NULL ends. */
GHashTable *ls_ledger_latest(LsDb *db, const GPtrArray *subject_ids, const char *subject,
                             const LsEventType *const *types, GError **error);

/* The same, of the events that @statement selects. */
GHashTable *ls_ledger_select(LsDb *db, const char *statement, LsParams params, GError **error);

/* The keys of @table, borrowed. */
GPtrArray *ls_histories_ids(GHashTable *table);

GHashTable *ls_histories_new(void);
void ls_histories_add(GHashTable *histories, const LsEvent *event);
