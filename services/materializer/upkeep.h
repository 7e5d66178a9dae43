/* The thread that keeps the two copies of the log in step, and the state in step with this release's folds.
 */
#pragma once

#include "common/service.h"

void ls_upkeep_start(LsService *service);
