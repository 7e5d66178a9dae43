#include "services/connector/past.h"

#include "common/config.h"

LsLane ls_past_lane(gint64 occurred_at)
{
    return occurred_at < g_get_real_time() - G_TIME_SPAN_HOUR ? LS_LANE_BULK : LS_LANE_LIVE;
}

bool ls_past_place(LsDb *db, const char *statement, LsParams params, gint64 *place, bool *is_new,
                   GError **error)
{
    g_autoptr(PGresult) result = ls_db_run(db, statement, params, error);
    if (!result)
        return false;
    *place = ls_db_time(result, 0, 0);
    if (is_new)
        *is_new = *place == LS_TIME_NONE;
    if (*place == LS_TIME_NONE)
        *place = g_get_real_time() - ls_setting_number("LIFESTREAM_BACKFILL_DAYS") * G_TIME_SPAN_DAY;
    return true;
}

void ls_past_import(GPtrArray *events, guint first, gint64 met_at)
{
    for (guint i = first; i < events->len; i++) {
        LsEvent *event = events->pdata[i];
        if (event->occurred_at <= met_at)
            event->lane = LS_LANE_BULK;
    }
}
