/* The one thread that reads pages, since embedding blocks. */
#pragma once

#include "common/db.h"
#include "common/service.h"

/* @tidy is called on the thread about once a second while it has nothing to do. */
void ls_worker_start(LsService *service, void (*tidy)(void));

/* Calls @work on the thread, the live lane's first, and then @done on the main loop. Once the service is
 * stopping, it calls neither. */
void ls_worker_run(LsLane lane, void (*work)(void *data), void (*done)(void *data), void *data);

/* The thread's own. */
LsDb *ls_worker_db(void);
