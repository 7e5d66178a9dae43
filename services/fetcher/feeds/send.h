/* The fetcher's events about feeds, on their way to the ledger. Their ids are derived, so whoever fails to
 * send them makes them again later. */
#pragma once

#include "common/service.h"
#include "subjects/task/events.h"

#define LS_FEEDS_SOURCE LS_AGENT_PREFIX "fetcher"

typedef void (*LsSent)(bool in_ledger, void *data);

/* Takes both arrays, and sends @then only once all of @first are in the ledger. Calls @sent later, from the
 * main loop. */
void ls_feeds_send(LsService *service, GPtrArray *first, GPtrArray *then, LsSent sent, void *data);
