/* The user's life, a period at a time. docs/days.md describes the answers. */
#pragma once

#include "query/days/source.h"

json_t *ls_days_get(LsDb *db, const LsPeriod *period, GError **error);

/* {"items": [...]}: the same date in each earlier year that has something to tell, the latest first. */
json_t *ls_days_recall(LsDb *db, const LsPeriod *day, GError **error);
