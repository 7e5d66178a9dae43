/* The connection to NATS and the JetStream stream on it. Any thread may call these functions. */
#pragma once

#include "common/event.h"

#include <jansson.h>

#define LS_STREAM_NAME "LIFESTREAM"

/* Requests that the materializer answers. */
#define LS_REBUILD_SUBJECT "lifestream.rebuild"
#define LS_HOLD_SUBJECT "lifestream.hold"

typedef struct LsStream LsStream;

/* Connects in the background, for as long as it takes, creates the stream if it is missing, and goes on
 * checking that it is there. Lives as long as the process. */
LsStream *ls_stream_open(GError **error);

bool ls_stream_is_ready(LsStream *stream);

/* Whether the server has every consumer and subscription that was asked for so far. */
bool ls_stream_is_set_up(LsStream *stream);

/* If this has changed, the server may have restarted and lost the end of the stream. */
guint64 ls_stream_reconnects(LsStream *stream);

/* Sends what is still buffered, before the process ends. */
void ls_stream_flush(LsStream *stream);

/* @error is NULL if JetStream has the event, from this publish or an earlier one. After an error it may
 * still have it, so a retry must use the same id. */
typedef void (*LsPublished)(const GError *error, void *data);

/* From now on, whenever the stream has stored a new event of this process, any thread calls @named with each
 * file that it names. */
void ls_stream_watch_files(void (*named)(const char *sha256));

/* Never blocks. Calls @done exactly once, from any thread, perhaps before returning. */
void ls_stream_publish(LsStream *stream, const LsEvent *event, LsPublished done, void *data);

/* The same for each of @events, in order. If they are many, or @among_many, they are gathered for a moment
 * and sent together. */
void ls_stream_publish_each(LsStream *stream, const GPtrArray *events, bool among_many, LsPublished done,
                            void *data);

/* Publishes @events and blocks until the stream has them all. Not for the main thread, which keeps the time
 * limit. */
bool ls_stream_publish_all(LsStream *stream, const GPtrArray *events, GError **error);

/* The same for events that were in the log before. A header tells agents to pass them over, unless they go
 * back @as_news. */
bool ls_stream_recover_all(LsStream *stream, const GPtrArray *events, bool as_news, GError **error);

/* Blocks for the answer to a request in JSON, such as one to the JetStream API. @request may be NULL.
 * A JetStream error about something missing is LS_ERROR_NOT_FOUND. */
json_t *ls_stream_request(LsStream *stream, const char *subject, const json_t *request, GTimeSpan limit,
                          GError **error);

/* The same for an @endpoint of the JetStream API, such as "STREAM.INFO", on our stream. @consumer may be
 * NULL. */
json_t *ls_stream_call(LsStream *stream, const char *endpoint, const char *consumer, const json_t *request,
                       GError **error);

/* An answer that makes ls_stream_request() fail with @error's message. */
json_t *ls_stream_refusal(const GError *error);

/* Answers requests on @subject, from the main loop, with what @answer returns. One copy of a service
 * gets each request. */
void ls_stream_serve(LsStream *stream, const char *subject,
                     json_t *(*answer)(const json_t *request, void *data), void *data);

typedef struct LsCall LsCall;
typedef void (*LsCallHandler)(LsCall *call, const json_t *request, void *data);

/* The same for answers that take time: @handle must see to it that each call is answered once, in any
 * thread. The request lasts until then. */
void ls_stream_serve_later(LsStream *stream, const char *subject, LsCallHandler handle, void *data);

/* Takes @call and @answer. */
void ls_call_answer(LsCall *call, json_t *answer);
