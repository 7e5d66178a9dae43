/* Recomputing the state from the ledger, a range of subjects at a time, while reads and writes go on. */
#pragma once

#include "common/stream.h"

/* Raise it when a fold or a projection changes what it makes of the same events. */
#define LS_FOLD_VERSION 2

/* Answers LS_REBUILD_SUBJECT, a step for each request. */
void ls_rebuild_serve(LsStream *stream);

/* Takes all the steps, and records that the state is this release's. */
bool ls_rebuild_all(int from_version, GError **error);
