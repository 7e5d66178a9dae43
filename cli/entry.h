/* An entry of the library, or another result of a search, printed for people. */
#pragma once

#include "common/json.h"

/* A few lines, for lists. */
void ls_print_entry_briefly(const json_t *entry);

/* The same, for a result of the forgiving search, which may be of any kind. */
void ls_print_result(const json_t *result);

void ls_print_entry(const json_t *entry);

/* Nothing if there are no @entries. */
void ls_print_related(const json_t *entries);
