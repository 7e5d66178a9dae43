/* An answer that is sent while it is still being made. Any one thread at a time may write to it. */
#pragma once

#include "services/ingest/request.h"

typedef struct LsChunkedReply LsChunkedReply;

/* Answers 200. The request's body lasts until ls_chunked_end(), but its headers and query do not.
 * With a @file_name, a browser saves the answer. */
LsChunkedReply *ls_chunked_begin(LsRequest *request, const char *content_type, const char *file_name);

/* Blocks while the client is far behind. False once it has gone, or has read nothing for too long. */
bool ls_chunked_write(LsChunkedReply *reply, const char *bytes, size_t length);

/* The same as a callback. */
bool ls_chunked_send(const char *bytes, size_t length, void *reply);

/* The same for @value as a line of JSON. */
bool ls_chunked_send_line(const json_t *value, void *reply);

/* Whether a write would block. */
bool ls_chunked_is_full(LsChunkedReply *reply);

/* Frees @reply. Unless the answer is @complete the connection is broken off, so that the client cannot take
 * a part for the whole. */
void ls_chunked_end(LsChunkedReply *reply, bool complete);
