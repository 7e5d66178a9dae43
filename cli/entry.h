/* An entry of the library, printed for people. */
#pragma once

#include "common/json.h"

/* A few lines, for lists. */
void ls_print_entry_briefly(const json_t *entry);

void ls_print_entry(const json_t *entry);
