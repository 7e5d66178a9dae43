/* What `redo` has to say of pages, beyond that the work is done. */
#pragma once

#include "common/json.h"

/* Adds to the @receipt of a finished `redo extract` how many were "changed", "same", "held" and "failed", and
 * a "problem". */
bool ls_redone_count_rereadings(json_t *receipt, GError **error);
void ls_redone_print_rereadings(const json_t *receipt);

/* Says which of the links @named have a page that was held back; without them, how many in all. */
void ls_redone_print_held(const json_t *named);
