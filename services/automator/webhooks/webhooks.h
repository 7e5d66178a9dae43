#pragma once

#include "common/service.h"

/* Delivers webhooks for the life of the process, on a thread of its own. */
bool ls_webhooks_start(LsService *service, GError **error);
