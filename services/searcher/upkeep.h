/* Keeps an index that is sound, of this log and up to date, making a new one whenever that is the way. */
#pragma once

#include "services/searcher/folder.h"
#include "services/searcher/follow.h"

typedef struct {
    LsDb *db;
    LsFolder *folder;
    LsIndex *index;     /* NULL while there is none */
    LsIndex *successor; /* made beside one that can still answer meanwhile; or NULL */
    char *model;        /* the embedding model that is configured, or NULL */
    LsLedgerLook ledger;
    GPtrArray *fresh; /* see ls_follow_step() */
    gint64 swept_at;
} LsUpkeep;

/* Looks at the ledger, and takes a step towards it. */
bool ls_upkeep_follow(LsUpkeep *upkeep, GError **error);

/* Takes a step with the successor, if one is called for. */
bool ls_upkeep_renew(LsUpkeep *upkeep, GError **error);

/* False if the index has failed, in which case it is let go. */
bool ls_upkeep_check(LsUpkeep *upkeep, GError **error);

/* Why a successor is called for, or NULL. */
const char *ls_upkeep_reason_to_renew(const LsUpkeep *upkeep);
