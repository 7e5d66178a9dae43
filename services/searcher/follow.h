/* Bringing an index up to the ledger. */
#pragma once

#include "common/db.h"
#include "services/searcher/index.h"

typedef struct {
    gint64 end;         /* its last position */
    bool is_same_log;   /* as the index was made from */
    bool is_forgetting; /* it still has events that are to be erased */
    bool is_whole;      /* it is known to have all that the stream has */
    gint64 created_at;  /* a ledger that was refilled has the same events in another order */
} LsLedgerLook;

/* @index may be NULL. */
bool ls_follow_look(LsDb *db, const LsIndex *index, LsLedgerLook *look, GError **error);

/* Takes in up to @most events, as one transaction. The ids of links that changed in the live lane are added
 * to
 * @fresh, unless that is NULL. After a failure, what was done so far stands and is not done again. */
bool ls_follow_step(LsDb *db, LsIndex *index, gint64 end, guint most, GPtrArray *fresh, GError **error);
