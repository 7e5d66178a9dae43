#include "subjects/any/span.h"

#include "common/text.h"
#include "subjects/any/events.h"
#include "subjects/kind.h"

enum {
    SPAN_FORGOTTEN_AT,
    SUBJECT_WAS_FORGOTTEN,
    IS_THERE_AGAIN
};

static PGresult *look_up(LsDb *db, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new();
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        g_ptr_array_add(subjects, (char *)event->subject);
        g_ptr_array_add(subject_ids, (char *)event->subject_id);
        g_ptr_array_add(times, ls_db_time_text(event->occurred_at));
    }
    g_autofree char *subject_array = ls_db_list(subjects);
    g_autofree char *id_array = ls_db_list(subject_ids);
    g_autofree char *time_array = ls_db_list(times);
    return ls_db_run(db, "subjects/any/sql/find-spans", LS_PARAMS(subject_array, id_array, time_array),
                     error);
}

gint64 *ls_spans_forgotten_at(LsDb *db, const GPtrArray *events, GError **error)
{
    g_autoptr(PGresult) rows = look_up(db, events, error);
    gint64 *times = rows ? g_new(gint64, events->len + 1) : NULL;
    for (int row = 0; row < PQntuples(rows); row++)
        times[row] = ls_db_time(rows, row, SPAN_FORGOTTEN_AT);
    return times;
}

/* A span may reach into what was then the future. Nothing of that had been measured yet, but an appointment
 * may have been known, and then went whole. One that the user has imported again is followed like any other.
 */
static bool comes_back(const LsEvent *event, const PGresult *rows, int row)
{
    gint64 forgotten_at = ls_db_time(rows, row, SPAN_FORGOTTEN_AT);
    bool folded = ls_subject_is_folded(event->subject);
    if (forgotten_at == LS_TIME_NONE || (folded && ls_db_bool(rows, row, IS_THERE_AGAIN)))
        return false;
    return event->occurred_at <= forgotten_at || (folded && ls_db_bool(rows, row, SUBJECT_WAS_FORGOTTEN));
}

bool ls_spans_drop_forgotten(LsDb *db, GPtrArray *events, GError **error)
{
    if (events->len == 0)
        return true;
    g_autoptr(PGresult) rows = look_up(db, events, error);
    for (int row = PQntuples(rows) - 1; row >= 0; row--)
        if (comes_back(events->pdata[row], rows, row))
            g_ptr_array_remove_index(events, (guint)row);
    return rows != NULL;
}

bool ls_span_of(const LsEvent *event, LsSpan *span)
{
    if (event->type != &ls_subject_forgotten || !LS_PAYLOAD(SpanForgotten, event)->since)
        return false;
    const Ls__SpanForgotten *payload = LS_PAYLOAD(SpanForgotten, event);
    *span = (LsSpan){ payload->subject, ls_text_or(payload->subject_id, NULL),
                      ls_timestamp_to_time(payload->since), ls_timestamp_to_time(payload->until) };
    return true;
}
