/* The HTTP listener: finds a request's route, checks its token, gathers its body and hands it on. */
#pragma once

#include "services/ingest/request.h"

/* @routes is a NULL-terminated list of tables, each ended by a row without a method. A @public_only
 * listener looks at no token or cookie. */
bool ls_server_start(LsService *service, const char *listen, const LsRoute *const *routes, bool public_only,
                     GError **error);
