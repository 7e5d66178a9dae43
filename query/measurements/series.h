/* What sensors measured. A series is one quantity of one sensor in one unit, and nothing is summed up across
 * two. */
#pragma once

#include "query/page.h"

/* Each series with its latest reading. */
json_t *ls_series_list(LsDb *db, GError **error);

/* Rows that have the columns of measured_series(), as objects that also have the series' name. */
json_t *ls_series_from_rows(const PGresult *rows);

typedef struct {
    const char *subject_id;
    const char *quantity;
    const char *unit; /* "" for none */
    gint64 since;     /* or LS_TIME_NONE, as @until */
    gint64 until;
    const char *by;   /* NULL for single readings, or minute, hour or day */
    const char *zone; /* that says where those begin; NULL for UTC */
    bool rounded;     /* means have two decimals */
} LsReadingFilter;

/* Fails if nothing was ever measured in the series that @filter names. */
bool ls_series_check(LsDb *db, const LsReadingFilter *filter, GError **error);

json_t *ls_readings_list(LsDb *db, const LsReadingFilter *filter, const LsPaging *paging, GError **error);
