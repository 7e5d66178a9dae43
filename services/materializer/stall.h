/* Says in the log what the materializer is waiting for, when events wait and it stores nothing for some
 * seconds. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

/* The writer calls these around each batch. @db lives as long as the process. */
void ls_stall_note_begun(const LsDb *db);
void ls_stall_note_stored(void);

void ls_stall_watch(LsStream *stream);
