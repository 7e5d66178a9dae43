/* Polls each feed when it is due, and any feed when ingest asks.
 *
 * This is no task, since a task records every job, and a poll that finds nothing must write nothing. So the
 * times are kept in memory, by the one copy of the fetcher that holds a lock. That spares the sites; it is
 * the ids of the events that keep an item from coming twice. */
#pragma once

#include "common/service.h"

void ls_feeds_start(LsService *service);
