#include "query/measurements/series.h"

#include "common/error.h"
#include "common/text.h"
#include "query/days/period.h"
#include "subjects/measurement/sensor.h"

json_t *ls_series_from_rows(const PGresult *rows)
{
    json_t *all = ls_db_rows_json(rows);
    size_t i;
    json_t *series;
    json_array_foreach (all, i, series) {
        g_autofree char *sensor =
            ls_sensor_name(ls_json_text(series, "sensor"), ls_json_text(series, "subject_id"));
        g_autofree char *name = ls_series_name(sensor, ls_json_text(series, "quantity"));
        json_object_update_new(series, json_pack("{s:s, s:s}", "sensor", sensor, "name", name));
    }
    return all;
}

json_t *ls_series_list(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/measurements/sql/list-series", LS_NO_PARAMS, error);
    return rows ? ls_page_new(ls_series_from_rows(rows), NULL) : NULL;
}

bool ls_series_check(LsDb *db, const LsReadingFilter *filter, GError **error)
{
    g_autoptr(PGresult) found =
        ls_db_run(db, "query/measurements/sql/has-series",
                  LS_PARAMS(filter->subject_id, filter->quantity, filter->unit), error);
    return found && (ls_db_bool(found, 0, 0) ||
                     ls_fail(error, LS_ERROR_NOT_FOUND, "%s has measured no %s %s%s", filter->subject_id,
                             filter->quantity, *filter->unit ? "in " : "without a unit", filter->unit));
}

json_t *ls_readings_list(LsDb *db, const LsReadingFilter *filter, const LsPaging *paging, GError **error)
{
    g_autofree char *since = ls_db_time_text(filter->since);
    g_autofree char *until = ls_db_time_text(filter->until);
    if (!filter->by)
        return ls_page_query(db, "query/measurements/sql/list-readings",
                             LS_PARAMS(filter->subject_id, filter->quantity, filter->unit, since, until),
                             paging, error);
    if (!g_strv_contains((const char *const[]){ "minute", "hour", "day", NULL }, filter->by)) {
        ls_fail(error, LS_ERROR_INVALID, "by: must be minute, hour or day");
        return NULL;
    }
    g_autofree char *zone = ls_zone_for_sql(filter->zone);
    return ls_page_query(db, "query/measurements/sql/summarise-readings",
                         LS_PARAMS(filter->subject_id, filter->quantity, filter->unit, since, until,
                                   filter->by, zone, filter->rounded ? "2" : NULL),
                         paging, error);
}
