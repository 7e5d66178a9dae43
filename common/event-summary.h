/* An event in a few words, for timelines and traces. */
#pragma once

#include "common/event.h"

/* One short line; may be empty. */
char *ls_event_summary(const LsEvent *event);

/* What went wrong, if the event says that something did; else NULL. */
const char *ls_event_failure(const LsEvent *event);
