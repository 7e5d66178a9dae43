/* The events that say what became of deliveries, on their way to the ledger. Until one is there, the queue
 * still lists what it settles, and that must not be sent again. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

typedef struct LsRecords LsRecords;

LsRecords *ls_records_new(LsStream *stream, LsDb *db);

/* Takes @record. */
void ls_records_add(LsRecords *records, LsEvent *record);

/* Returns once the stream has them all. */
bool ls_records_publish(LsRecords *records, GError **error);

/* Drops those that the ledger has. */
bool ls_records_confirm(LsRecords *records, GError **error);

bool ls_records_are_pending(const LsRecords *records);

/* Lends @ids those of the events that the rest settle for one webhook. */
void ls_records_list_settled(const LsRecords *records, const char *webhook_id, GPtrArray *ids);

/* Fails while the ledger lacks the last delivery that the stream has, which an earlier process recorded. */
bool ls_records_check_inherited(LsRecords *records, GError **error);
