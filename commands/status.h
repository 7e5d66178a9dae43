/* The state of the whole pipeline: its services, the stream, the database and the model. */
#pragma once

#include "common/db.h"
#include "common/json.h"
#include "common/service.h"

/* Blocks. A part that does not answer is described as such. */
json_t *ls_pipeline_status(LsService *service, LsDb *db);
