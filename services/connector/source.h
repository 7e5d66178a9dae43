/* Somebody else's API, turned into events. A source keeps nothing on disk: its place is in the ledger. */
#pragma once

#include "common/db.h"
#include "common/event.h"
#include "services/connector/remote.h"

/* One turn at polling a source. The ledger holds all that earlier rounds found. */
typedef struct {
    LsDb *db;
    LsRemote *remote;
    GPtrArray *events; /* what was found; delivered even if the round then fails */
    bool more;         /* poll again at once */
    char *note;        /* something that the user should fix, but that stops nothing */
} LsRound;

typedef struct {
    const char *name; /* also the source of its events */
    LsRemoteSpec remote;
    /* Both block, and only one thread calls them. @check returns a line that says what it found. */
    bool (*poll)(LsRound *round, GError **error);
    char *(*check)(LsRemote *remote, GError **error);
} LsSource;

extern const LsSource ls_home_assistant;
extern const LsSource ls_todoist;
