#include "query/calendar/appointments.h"

#include "query/days/period.h"

json_t *ls_appointments_list(LsDb *db, const LsAppointmentFilter *filter, const LsPaging *paging,
                             GError **error)
{
    g_autofree char *since = ls_db_time_text(filter->since);
    g_autofree char *until = ls_db_time_text(filter->until);
    g_autofree char *zone = ls_zone_for_sql(filter->zone);
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(
            db, "query/calendar/sql/list",
            LS_PARAMS(since, until, zone, filter->words, filter->series, ls_db_flag(until && !since)), paging,
            &page, error))
        return NULL;
    json_t *items = json_array();
    for (int row = 0; row < page.count; row++) {
        json_t *item = ls_db_row_json(page.rows, row);
        json_object_del(item, "begins");
        json_array_append_new(items, item);
    }
    return ls_page_new(items, page.next);
}

json_t *ls_appointments_get(LsDb *db, const char *subject_id, GError **error)
{
    return ls_db_select_one(db, "query/calendar/sql/get", LS_PARAMS(subject_id), error,
                            "there is no appointment %s", subject_id);
}
