/* Making the stream and the ledger hold the same events, by id, while both are being written. */
#pragma once

#include "common/scan.h"
#include "services/materializer/checkpoint.h"

/* Compares all that is past @look's mark: stores what only the stream has, publishes what only the ledger
 * has, erases what was forgotten, and moves the mark. */
bool ls_reconcile(LsDb *db, LsStream *stream, LsScan *scan, const LsLook *look, GError **error);
