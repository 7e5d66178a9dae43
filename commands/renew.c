#include "commands/renew.h"

#include "common/id.h"
#include "common/ledger.h"

static LsEvent *successor_of(const LsEvent *event, GError **error)
{
    LsUuid id = ls_uuid_derive("renewed", event->id, NULL);
    const LsDraft draft = {
        .type = event->type,
        .event_type = event->event_type,
        .id = id.text,
        .subject = event->subject,
        .subject_id = event->subject_id,
        .source = event->source,
        .token = ls_event_metadata(event, "token"),
        .save_only = event->save_only,
        .request = ls_event_metadata(event, "request"),
        .correlation_id = g_str_equal(event->correlation_id, event->id) ? NULL : event->correlation_id,
        .causation_id = event->causation_id,
        .occurred_at = &event->occurred_at,
        .received_at = event->received_at,
        .lane = event->lane,
    };
    return ls_event_new(&draft, event->message, error);
}

bool ls_renew_forgotten(LsDb *db, GPtrArray *events, GError **error)
{
    for (bool renewed = events->len > 0; renewed;) {
        g_autoptr(GPtrArray) ids = g_ptr_array_sized_new(events->len);
        for (guint i = 0; i < events->len; i++)
            g_ptr_array_add(ids, (char *)((const LsEvent *)events->pdata[i])->id);
        g_autofree LsArrival *arrivals = ls_ledger_arrivals(db, ids, error);
        if (!arrivals)
            return false;
        renewed = false;
        for (guint i = 0; i < events->len; i++) {
            if (arrivals[i] != LS_ARRIVAL_FORGOTTEN)
                continue;
            LsEvent *successor = successor_of(events->pdata[i], error);
            if (!successor)
                return false;
            ls_event_unref(events->pdata[i]);
            events->pdata[i] = successor;
            renewed = true;
        }
    }
    return true;
}
