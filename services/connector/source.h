/* Somebody else's API, turned into events. A source keeps nothing on disk: its place is in the ledger. */
#pragma once

#include "common/db.h"
#include "common/event.h"
#include "services/connector/remote.h"

typedef struct LsSource LsSource;

/* One turn at polling a source. The ledger holds all that earlier rounds found. */
typedef struct {
    LsDb *db;
    LsRemote *remote;
    GPtrArray *events; /* what was found; delivered even if the round then fails */
    bool more;         /* poll again at once */
    char *note;        /* something that the user should fix, but that stops nothing */
    LsSource *source;
    GTimeSpan pause; /* the least wait before the next round, even if this one fails */
} LsRound;

struct LsSource {
    const char *name;
    LsRemoteSpec remote; /* empty for one that makes its own requests */
    /* Both block, and only one thread calls them. @check returns a line that says what it found. */
    bool (*poll)(LsRound *round, GError **error);
    char *(*check)(LsRemote *remote, GError **error);
    char *(*check_alone)(LsSource *source, GError **error); /* in place of that, without a remote */
};

extern const LsSource ls_home_assistant;
extern const LsSource ls_todoist;
