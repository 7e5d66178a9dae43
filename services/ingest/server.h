/* The HTTP listener: finds a request's route, checks its token, gathers its body and hands it on. */
#pragma once

#include "services/ingest/request.h"

/* The first of @protocols that owns a path answers it, so the last must own them all. A @public_only listener
 * looks at no token or cookie. */
bool ls_server_start(LsService *service, const char *listen, const LsProtocol *const *protocols,
                     bool public_only, GError **error);
