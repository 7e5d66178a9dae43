/* The series of temperatures in °C, under the names that /v1/sensors has for them. */
#pragma once

#include "query/measurements/series.h"

json_t *ls_thermometers_list(LsDb *db, GError **error);

/* Sets the quantity and the unit of @filter itself. */
json_t *ls_thermometers_read(LsDb *db, LsReadingFilter filter, const LsPaging *paging, GError **error);
