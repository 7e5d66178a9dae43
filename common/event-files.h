/* The files that an event names: every StoredFile that its message holds, at any depth. */
#pragma once

#include "common/event.h"

typedef Ls__StoredFile LsFile;

/* Whether @text is 64 hex digits in lower case. */
bool ls_is_sha256(const char *text);

/* Appends each LsFile of @event, which stays the event's, to @files. */
void ls_event_files(const LsEvent *event, GPtrArray *files);
