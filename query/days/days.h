/* The user's life, a period at a time. docs/days.md describes the answers. */
#pragma once

#include "query/days/source.h"

json_t *ls_days_get(LsDb *db, const LsPeriod *period, GError **error);

/* {"items", "next"}: the same date in a few earlier years, the latest first. Those before them are recalled
 * from the date "next". */
json_t *ls_days_recall(LsDb *db, const LsPeriod *day, GError **error);
