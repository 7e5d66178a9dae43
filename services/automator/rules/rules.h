#pragma once

#include "common/service.h"

bool ls_rules_start(LsService *service, GError **error);
