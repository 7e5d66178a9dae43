/* How far a follower has come. Places are kept in a stream of their own, beside the log and no part of it. */
#pragma once

#include "common/id.h"
#include "common/stream.h"

typedef struct {
    gint64 done[LS_LANES]; /* the position up to which each lane has been told */
    /* The ledger's last event at the time. A ledger that has another there counts its positions otherwise. */
    gint64 end;
    LsUuid end_id;
} LsLedgerPlace;

/* One that was never stored is the start of the ledger. Both block. */
bool ls_ledger_place_load(LsStream *stream, const char *name, LsLedgerPlace *place, GError **error);
bool ls_ledger_place_store(LsStream *stream, const char *name, const LsLedgerPlace *place, GError **error);
