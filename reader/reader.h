/* Reads strangers' documents in a small pool of confined child processes, so that a crash or a hang costs
 * one document. The children start on demand and end when idle. Use it from the main thread only. */
#pragma once

#include "reader/reading.h"

/* Takes @reading, which is never NULL: a document that could not be read has the outcome `failed`. */
typedef void (*LsReaderDone)(LsReading *reading, void *data);

/* Calls @done later, from the main loop. @document's strings are copied, but its bytes are not: keep them
 * until then. Live documents never wait for bulk ones, nor ordinary ones for slow ones to end, and each gets
 * LIFESTREAM_FETCH_TIMEOUT seconds. */
void ls_reader_read(const LsDocument *document, LsLane lane, LsReaderDone done, void *data);

/* A live document is on its way. Starting a child takes longer than reading a page, so start one now. */
void ls_reader_warm(void);
