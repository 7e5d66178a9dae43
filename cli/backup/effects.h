/* Telling a person what a backup would do here. */
#pragma once

#include "common/json.h"

void ls_print_effects(const json_t *effects);
