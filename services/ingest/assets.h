/* The files of web/, which are compiled in. */
#pragma once

#include "services/ingest/request.h"

/* Answers with the file whose path below web/ is @name, or with 304 if the client has it. */
bool ls_assets_reply(LsRequest *request, const char *name, GError **error);
