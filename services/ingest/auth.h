/* Who is calling, and whether they may. */
#pragma once

#include "services/ingest/request.h"

bool ls_auth_start(LsService *service, GError **error);

/* Fills in the request's caller, and checks it against the route. Never blocks. */
bool ls_auth_check(LsRequest *request, GError **error);
