/* The listener for an operator's probes and metrics, apart from anything that users reach. */
#pragma once

#include "common/service.h"

/* Serves /healthz, /readyz and /metrics on HOST:PORT, for as long as the process lives. */
bool ls_admin_start(LsService *service, const char *listen, GError **error);
