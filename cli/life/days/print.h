/* The answers of /v1/days, for a terminal. */
#pragma once

#include "common/json.h"

/* With @unfolded, runs list their parts. */
void ls_print_period(const json_t *period, bool unfolded);
