/* The threads that handlers run on. */
#pragma once

#include "services/ingest/request.h"

void ls_workers_start(void);

/* Runs the handler of a suspended request's route, here if that is quick and otherwise on a worker. */
void ls_workers_dispatch(LsRequest *request);
