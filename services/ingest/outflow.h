/* An answer that is sent while it is still being made. Any one thread at a time may write to it. */
#pragma once

#include "services/ingest/request.h"

typedef struct LsOutflow LsOutflow;

/* Answers 200. The request's body and state last until ls_outflow_end(), but its headers and query do not.
 * With a @file_name, a browser saves the answer. */
LsOutflow *ls_outflow_begin(LsRequest *request, const char *content_type, const char *file_name);

/* Blocks while the client is far behind. False once it has gone, or has read nothing for too long. */
bool ls_outflow_write(LsOutflow *flow, const char *bytes, size_t length);

/* Whether a write would block. */
bool ls_outflow_is_full(LsOutflow *flow);

/* Frees @flow. Unless the answer is @complete the connection is broken off, so that the client cannot take
 * a part for the whole. */
void ls_outflow_end(LsOutflow *flow, bool complete);
