/* The task `extract`: reads a link's stored sources with today's extractor, and no network. */
#pragma once

#include "common/service.h"

void ls_reread_start(LsService *service);
