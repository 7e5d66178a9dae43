/* Server-sent events: the ledger as it grows. One thread serves every listener, and runs only while there are
 * any. */
#pragma once

#include "query/events.h"
#include "services/ingest/request.h"

/* Answers @request with the events above @position that match @filter, which is copied. @greeting is
 * sent first. */
bool ls_tail_listen(LsRequest *request, const LsEventFilter *filter, gint64 position, const char *greeting,
                    GError **error);
