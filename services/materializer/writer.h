/* The thread that takes batches from the stream, stores them, and only then acknowledges them. */
#pragma once

#include "common/service.h"

void ls_writer_start(LsService *service);

/* Whether the schema is in place and the last write succeeded. */
bool ls_writer_is_ready(void);
