/* Many of the same in a row make one line. */
#pragma once

#include "common/json.h"

/* @items, in the order of time, with each run of them as one item. */
json_t *ls_runs_collapse(const json_t *items);

/* The titles of the first few of the items @parts, in one short line. */
char *ls_run_name_parts(const json_t *parts);
