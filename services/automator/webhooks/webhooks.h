#pragma once

#include "common/service.h"

bool ls_webhooks_start(LsService *service, GError **error);
