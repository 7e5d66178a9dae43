/* The one thread that has the index. It takes turns at following the ledger and at answering, so nothing is
 * locked. */
#pragma once

#include "common/service.h"

void ls_searcher_start(LsService *service);

/* Its part of `lifestream status`. */
void ls_searcher_report(json_t *status);

/* Whether it takes searches. A rolling update therefore keeps the old searcher until the new has its index.
 */
bool ls_searcher_is_ready(void);
