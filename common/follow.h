/* Keeping every event of a rare kind in view, in every copy of a service, without a consumer. */
#pragma once

#include "common/stream.h"

/* Gets events in any order, some of them again, from the stream's threads. With @whole they are all that
 * the stream holds, which is told after every connect. Otherwise they have just been sent to the stream,
 * and it may yet refuse them. */
typedef void (*LsEventsHeard)(const GPtrArray *events, bool whole);

/* Follows the live lane's events whose type is @domain and one more word, for as long as the process lives.
 */
void ls_stream_follow(LsStream *stream, const char *domain, LsEventsHeard follower);
