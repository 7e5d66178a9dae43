/* What `check` last put into a client's form that was not the user's own words. The client sends it back
 * with its save, to any copy of ingest, so the copies tell each other. They keep only digests, in memory. */
#pragma once

#include "common/stream.h"

void ls_shown_start(LsStream *stream);

/* Whether this copy has asked the others what they showed before it started. */
bool ls_shown_is_ready(void);

/* Either text may be NULL. Blocks until NATS has passed the news on, or for two seconds. */
void ls_shown_remember(const char *subject_id, const char *title, const char *description);

/* Whether @text is what was shown. It may be NULL. */
bool ls_shown_as_title(const char *subject_id, const char *text);
bool ls_shown_as_description(const char *subject_id, const char *text);
