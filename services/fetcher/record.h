/* The end of a fetch: its page is held against the one that shows, and its sources are stored. */
#pragma once

#include "agent/agent.h"
#include "reader/reading.h"
#include "reader/source.h"

/* Ends @job, at once or later. Takes @sources, and keeps nothing of @reading. */
void ls_record_fetch(LsJob *job, const LsReading *reading, LsSources *sources);
