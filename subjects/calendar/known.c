#include "subjects/calendar/known.h"

LsKnownAppointments ls_known_appointments_new(void)
{
    return (LsKnownAppointments){ g_array_new(false, false, sizeof(LsKnownAppointment)),
                                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

void ls_known_appointments_clear(LsKnownAppointments *known)
{
    g_array_unref(known->appointments);
    g_hash_table_unref(known->forgotten);
    PQclear(known->rows);
}

bool ls_known_appointments_load(LsKnownAppointments *known, LsDb *db, GError **error)
{
    PGresult *rows = known->rows = ls_db_run(db, "subjects/calendar/sql/known", LS_NO_PARAMS, error);
    for (int row = 0; row < PQntuples(rows); row++) {
        LsKnownAppointment one = {
            .subject_id = ls_db_text(rows, row, 0),
            .calendar = ls_db_text(rows, row, 1),
            .calendar_id = ls_db_text(rows, row, 2),
            .uid = ls_db_text(rows, row, 3),
            .occurrence = ls_db_text(rows, row, 4),
            .title = ls_db_text(rows, row, 5),
            .starts = ls_db_text(rows, row, 6),
            .ends = ls_db_text(rows, row, 7),
            .status = ls_db_text(rows, row, 8),
            .digest = ls_db_text(rows, row, 9),
            .starts_at = ls_db_time(rows, row, 10),
            .received_at = ls_db_time(rows, row, 11),
            .repeated = ls_db_bool(rows, row, 12),
        };
        g_array_append_val(known->appointments, one);
    }
    return rows != NULL;
}

bool ls_known_appointments_load_forgotten(LsKnownAppointments *known, LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "subjects/calendar/sql/forgotten", LS_NO_PARAMS, error);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(known->forgotten, g_strdup(ls_db_text(rows, row, 0)));
    return rows != NULL;
}
