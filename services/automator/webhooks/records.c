#include "services/automator/webhooks/records.h"

#include "common/error.h"
#include "common/json.h"
#include "common/ledger.h"
#include "common/stored.h"
#include "subjects/webhook/events.h"

/* What the stream took but the ledger never got may have been lost with the stream. */
#define PUBLISH_AGAIN_AFTER G_TIME_SPAN_MINUTE

struct LsRecords {
    LsStream *stream;
    LsDb *db;
    GPtrArray *events;
    guint published; /* so many of them, from the first */
    gint64 again_at;
};

LsRecords *ls_records_new(LsStream *stream, LsDb *db)
{
    LsRecords *records = g_new(LsRecords, 1);
    *records = (LsRecords){ stream, db, ls_events_new() };
    return records;
}

void ls_records_add(LsRecords *records, LsEvent *record)
{
    g_ptr_array_add(records->events, record);
}

bool ls_records_publish(LsRecords *records, GError **error)
{
    if (records->published == 0 || g_get_monotonic_time() >= records->again_at) {
        records->published = 0;
        records->again_at = g_get_monotonic_time() + PUBLISH_AGAIN_AFTER;
    }
    if (records->published == records->events->len)
        return true;
    const GPtrArray rest = { records->events->pdata + records->published,
                             records->events->len - records->published };
    if (!ls_stream_publish_all(records->stream, &rest, error))
        return false;
    records->published = records->events->len;
    return true;
}

static LsArrival *find_arrivals(LsDb *db, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(ids, (char *)((const LsEvent *)events->pdata[i])->id);
    return ls_ledger_arrivals(db, ids, error);
}

bool ls_records_confirm(LsRecords *records, GError **error)
{
    if (records->published == 0)
        return true;
    g_autofree LsArrival *arrivals = find_arrivals(records->db, records->events, error);
    for (guint i = records->published; arrivals && i-- > 0;) {
        /* A dead letter has settled nothing. */
        if (arrivals[i] == LS_ARRIVAL_UNKNOWN || arrivals[i] == LS_ARRIVAL_DEAD_LETTER)
            continue;
        g_ptr_array_remove_index(records->events, i);
        records->published--;
    }
    return arrivals != NULL;
}

bool ls_records_are_pending(const LsRecords *records)
{
    return records->events->len > 0;
}

void ls_records_list_settled(const LsRecords *records, const char *webhook_id, GPtrArray *ids)
{
    for (guint i = 0; i < records->events->len; i++) {
        const LsEvent *record = records->events->pdata[i];
        if (!g_str_equal(record->subject_id, webhook_id) || record->type == &ls_webhook_changed)
            continue;
        if (record->type == &ls_webhook_delivered || record->type == &ls_webhook_failed) {
            g_ptr_array_add(ids, (char *)record->causation_id);
            continue;
        }
        const Ls__WebhookDropped *dropped = LS_PAYLOAD(WebhookDropped, record);
        for (size_t j = 0; j < dropped->n_event_ids; j++)
            g_ptr_array_add(ids, dropped->event_ids[j]);
    }
}

static bool add_last_delivery(LsStream *stream, LsLane lane, GPtrArray *events, GError **error)
{
    g_autoptr(json_t) request =
        json_pack("{s:s+++}", "last_by_subj", "life.", ls_lane_name(lane), ".", ls_webhook_delivered.name);
    g_autoptr(json_t) message = ls_stored_find(stream, request, error);
    if (!message)
        return false;
    LsEvent *event = ls_stored_event(message, lane);
    if (event)
        g_ptr_array_add(events, event);
    return true;
}

bool ls_records_check_inherited(LsRecords *records, GError **error)
{
    g_autoptr(GPtrArray) last = ls_events_new();
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        if (!add_last_delivery(records->stream, lane, last, error))
            return false;
    if (last->len == 0)
        return true;
    g_autofree LsArrival *arrivals = find_arrivals(records->db, last, error);
    for (guint i = 0; arrivals && i < last->len; i++)
        if (arrivals[i] == LS_ARRIVAL_UNKNOWN)
            return ls_fail(error, LS_ERROR_TRANSIENT,
                           "the materializer has not stored the last deliveries yet");
    return arrivals != NULL;
}
