#include "services/materializer/forget/erase.h"

#include "common/json.h"
#include "common/metrics.h"
#include "common/stored.h"

#define STEP_TIME (250 * G_TIME_SPAN_MILLISECOND)

/* A restored stream uses its numbers again, so the message is looked at just before it goes. */
static bool erase(LsStream *stream, gint64 sequence, const char *id, gint64 *erased, GError **error)
{
    g_autoptr(json_t) request = json_pack("{s:I}", "seq", (json_int_t)sequence);
    g_autoptr(json_t) message = ls_stored_find(stream, request, error);
    if (!message)
        return false;
    g_autoptr(LsEvent) event = ls_stored_event(message, LS_LANE_BULK);
    if (!event || !g_str_equal(event->id, id))
        return true;
    g_autoptr(json_t) done = ls_stream_call(stream, "STREAM.MSG.DELETE", NULL, request, error);
    *erased += done != NULL;
    return done != NULL;
}

/* If it breaks off, the checkpoint does not hear of the gaps, and the two copies are compared in full. */
bool ls_erase_step(LsDb *db, LsStream *stream, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/materializer/forget/sql/next-erasures", LS_NO_PARAMS, error);
    if (!rows)
        return false;
    g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    gint64 erased = 0;
    gint64 deadline = g_get_monotonic_time() + STEP_TIME;
    for (int row = 0; row < PQntuples(rows) && g_get_monotonic_time() < deadline; row++) {
        gint64 sequence = ls_db_int(rows, row, 0);
        const char *id = ls_db_text(rows, row, 1);
        if (!erase(stream, sequence, id, &erased, error))
            return false;
        g_ptr_array_add(sequences, g_strdup(ls_db_number(sequence).text));
        g_ptr_array_add(ids, (char *)id);
    }
    ls_measure(LS_METRIC_RECONCILED, (double)erased, "erased", NULL);
    g_autofree char *sequence_array = ls_db_list(sequences);
    g_autofree char *id_array = ls_db_list(ids);
    return ls_db_do(db, "services/materializer/forget/sql/finish-erasures",
                    LS_PARAMS(sequence_array, id_array, ls_db_number(erased).text), error);
}
