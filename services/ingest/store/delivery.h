/* Sending a stored file, a block at a time. No thread waits for the client, and the listener's never waits
 * for the store. */
#pragma once

#include "services/ingest/request.h"

typedef struct {
    const char *sha256;
    guint64 size;
    const char *media_type;
    const char *name; /* or NULL */
} LsServedFile;

/* Answers @request, which may have it, with @file or the part that it asks for. */
bool ls_deliver_file(LsRequest *request, const LsServedFile *file, GError **error);
