/* Waiting for events to reach the ledger, without a thread for each. */
#pragma once

#include "common/consumer.h"
#include "common/ledger.h"

/* The materializer notifies this channel of each commit. */
#define LS_COMMIT_CHANNEL "lifestream_commits"

/* What it says there: for each lane, the highest stream sequence in the batch, or 0 if that has none of it.
 */
char *ls_commit_notice(LsMessage *const *messages, guint count);

typedef struct LsLedgerWatch LsLedgerWatch;

/* @arrival is LS_ARRIVAL_UNKNOWN if the time ran out. */
typedef void (*LsArrivalKnown)(LsArrival arrival, void *data);

/* Lives as long as the process, on a thread and a connection of its own. */
LsLedgerWatch *ls_ledger_watch_new(void);

/* Calls @known exactly once, from the watch's thread or the main loop. The time limit holds even while
 * PostgreSQL hangs. Any thread may ask. */
void ls_ledger_watch_await(LsLedgerWatch *watch, const LsEvent *event, GTimeSpan limit, LsArrivalKnown known,
                           void *data);

/* The same for an event whose id is new, given the count of @commits from before it was first published. If
 * there has been none since, it cannot be there yet, and is not looked for until there is one. */
guint ls_ledger_watch_commits(const LsLedgerWatch *watch);
void ls_ledger_watch_await_new(LsLedgerWatch *watch, const LsEvent *event, guint commits, GTimeSpan limit,
                               LsArrivalKnown known, void *data);

/* The same for the event of @message, which is not looked for again until the materializer has got so far in
 * the stream. Thousands may then wait through many small commits at no cost. */
void ls_ledger_watch_await_message(LsLedgerWatch *watch, const LsMessage *message, GTimeSpan limit,
                                   LsArrivalKnown known, void *data);

/* Blocks until each of @events has arrived or had its time. The result is that of one which was not stored,
 * if any, and first of all of one that is unknown. Not for the main loop, which keeps the time. */
LsArrival ls_ledger_watch_wait(LsLedgerWatch *watch, LsEvent *const *events, guint count, GTimeSpan limit);

/* Has @use called soon, on the watch's thread, with its connection; or with NULL while PostgreSQL is away. It
 * spares the caller a connection, and must be quick. Any thread may ask. */
void ls_ledger_watch_lend(LsLedgerWatch *watch, void (*use)(LsDb *db, void *data), void *data);
