#pragma once

#include "common/service.h"

/* Answers the requests that query/tags.h describes. */
void ls_suggestions_start(LsService *service);
