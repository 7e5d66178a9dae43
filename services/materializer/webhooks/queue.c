#include "services/materializer/webhooks/queue.h"

#include "common/consumer.h"
#include "subjects/webhook/events.h"

bool ls_webhook_queue_update(LsDb *db, const GPtrArray *news, gint64 position, bool has_webhooks,
                             GError **error)
{
    bool changes = false;
    bool settles = false;
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < news->len; i++) {
        const LsMessage *message = news->pdata[i];
        bool is_record = g_str_equal(message->event->subject, LS_DELIVERY);
        changes |= g_str_equal(message->event->subject, LS_WEBHOOK);
        settles |= is_record;
        if (!message->recovered && (!is_record || message->event->type == &ls_webhook_tested))
            g_ptr_array_add(fresh, (char *)message->event->id);
    }
    if (!has_webhooks && !changes)
        return true;

    g_autofree char *ids = ls_db_list(fresh);
    LsNumberText above = ls_db_number(position);
    return (!changes || ls_db_do(db, "services/materializer/webhooks/sql/follow-changes",
                                 LS_PARAMS(ids, LS_WEBHOOK_CHANNEL), error)) &&
           (fresh->len == 0 || ls_db_do(db, "services/materializer/webhooks/sql/enqueue",
                                        LS_PARAMS(ids, LS_WEBHOOK_CHANNEL), error)) &&
           (!settles ||
            ls_db_do(db, "services/materializer/webhooks/sql/settle", LS_PARAMS(above.text), error));
}
