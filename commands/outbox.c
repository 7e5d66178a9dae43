#include "commands/outbox.h"

#include "commands/order.h"
#include "common/error.h"
#include "common/id.h"

#define BATCHES_AHEAD 8
#define BATCH_LIMIT (5 * G_TIME_SPAN_SECOND)

struct LsOutbox {
    LsService *service;
    const char *token;
    LsUuid correlation_id;
    GPtrArray *events;
    GPtrArray *marks; /* the last event of each batch that the ledger is not known to have */
    LsDb *db;
    bool unconfirmed;
};

LsOutbox *ls_outbox_new(LsService *service, LsDb *db, const LsCaller *caller)
{
    LsOutbox *outbox = g_new(LsOutbox, 1);
    *outbox = (LsOutbox){ service, caller->name, ls_uuid_new(), ls_events_new(), ls_events_new(), db };
    return outbox;
}

void ls_outbox_free(LsOutbox *outbox)
{
    if (!outbox)
        return;
    g_ptr_array_unref(outbox->events);
    g_ptr_array_unref(outbox->marks);
    g_free(outbox);
}

LsDraft ls_outbox_draft(const LsOutbox *outbox, const LsEventType *type, const char *subject_id)
{
    return (LsDraft){
        .type = type,
        .subject_id = subject_id,
        .token = outbox->token,
        .correlation_id = outbox->correlation_id.text,
        .lane = LS_LANE_BULK,
    };
}

bool ls_outbox_add(LsOutbox *outbox, LsEvent *event)
{
    if (event)
        g_ptr_array_add(outbox->events, event);
    return event != NULL;
}

static void await_marks(LsOutbox *outbox, guint left)
{
    while (outbox->marks->len > left) {
        g_autoptr(LsEvent) mark = g_ptr_array_steal_index(outbox->marks, 0);
        outbox->unconfirmed =
            outbox->unconfirmed || ls_ledger_watch_wait(ls_service_watch(outbox->service), &mark, 1,
                                                        BATCH_LIMIT) != LS_ARRIVAL_STORED;
    }
}

bool ls_outbox_send(LsOutbox *outbox, GError **error)
{
    if (outbox->events->len == 0)
        return true;
    if (ls_service_stopping(outbox->service))
        return ls_fail(error, LS_ERROR_TRANSIENT, "the server is stopping");
    bool sent = ls_order_stamp(outbox->db, outbox->events, error) &&
                ls_stream_publish_all(ls_service_stream(outbox->service), outbox->events, error);
    if (sent)
        g_ptr_array_add(outbox->marks, g_ptr_array_steal_index(outbox->events, outbox->events->len - 1));
    g_ptr_array_set_size(outbox->events, 0);
    await_marks(outbox, BATCHES_AHEAD);
    return sent;
}

bool ls_outbox_confirm(LsOutbox *outbox)
{
    await_marks(outbox, 0);
    return !outbox->unconfirmed;
}

void ls_outbox_skip_confirming(LsOutbox *outbox)
{
    outbox->unconfirmed = true;
}
