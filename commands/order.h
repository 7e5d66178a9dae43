/* A request made after another was answered takes effect after it, whatever any clock says.
 *
 * Folds go by received_at, so before an event is published it is stamped later than all that the ledger has
 * of its subject. What the ledger cannot tell, because it is away or behind, the writers tell each other. */
#pragma once

#include "common/service.h"

/* Once in a process, from the service's start function. */
void ls_order_start(LsService *service);

/* Replaces those of @events that are stamped too early. Blocks. */
bool ls_order_stamp(LsDb *db, GPtrArray *events, GError **error);

/* The same without blocking, and also while PostgreSQL is away. Calls @done once, from any thread. */
void ls_order_stamp_later(GPtrArray *events, void (*done)(const GError *error, void *data), void *data);

/* To be told of @events before their request is answered, and whether the ledger is known to have them. */
void ls_order_note_written(const GPtrArray *events, bool confirmed);
