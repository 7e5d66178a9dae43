/* Reading the stream in order from any point, beside the durable consumers and without acknowledging. */
#pragma once

#include "common/consumer.h"

typedef struct LsScan LsScan;

/* Lives as long as the process, and serves one thread. */
LsScan *ls_scan_new(LsStream *stream);

bool ls_scan_seek(LsScan *scan, guint64 sequence, GError **error);

/* The next LsMessages, with none left out; an empty array at the stream's end. Blocks. */
GPtrArray *ls_scan_next(LsScan *scan, GError **error);
