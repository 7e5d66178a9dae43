/* What `up` itself asks of its private database, each time over a new connection to the owner's @url. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool ls_ledger_admit_reader(const char *url, const char *password, GError **error);

/* Whether the ledger is known to hold all of the stream. */
bool ls_ledger_is_in_step(const char *url);

/* A short text that says which events the ledger holds. */
char *ls_ledger_take_tally(const char *url, GError **error);

/* How many of the events in another ledger's @tally this one lacks, at least; -1 on failure. */
gint64 ls_ledger_count_missing(const char *url, const char *tally, GError **error);
