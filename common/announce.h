/* Short notices between the copies of a service, which nobody stores or answers. */
#pragma once

#include "common/stream.h"

/* Never blocks. The notice is lost if NATS is away. */
void ls_stream_announce(LsStream *stream, const char *subject, const char *text, bool at_once);

/* Calls @heard with each notice on @subject, our own too, from one of the stream's threads. */
void ls_stream_listen(LsStream *stream, const char *subject, void (*heard)(const char *text));
