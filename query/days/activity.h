/* How much each day of a period had in it. */
#pragma once

#include "query/days/source.h"

/* Gives @page its "summary" and its "days". */
bool ls_activity_count(LsDb *db, const LsPeriod *period, json_t *page, GError **error);
