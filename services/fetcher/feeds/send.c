#include "services/fetcher/feeds/send.h"

#include "common/loop.h"

#include <stdatomic.h>

#define LEDGER_PATIENCE (20 * G_TIME_SPAN_SECOND)

typedef struct {
    LsService *service;
    GPtrArray *events;
    GPtrArray *then;
    atomic_uint outstanding;
    atomic_bool failed;
    LsSent sent;
    void *data;
} Sending;

static void publish(Sending *sending);

static void go_on(void *data)
{
    Sending *sending = data;
    g_ptr_array_unref(sending->events);
    sending->events = g_steal_pointer(&sending->then);
    if (sending->events && !sending->failed) {
        publish(sending);
        return;
    }
    g_clear_pointer(&sending->events, g_ptr_array_unref);
    sending->sent(!sending->failed, sending->data);
    g_free(sending);
}

static void on_arrival(LsArrival arrival, void *data)
{
    Sending *sending = data;
    if (arrival == LS_ARRIVAL_UNKNOWN)
        sending->failed = true;
    if (atomic_fetch_sub(&sending->outstanding, 1) == 1)
        ls_loop_later(0, go_on, sending);
}

/* Each stage counts itself as one more answer, so that it is not over before it has asked for them all. */
static void on_published(const GError *error, void *data)
{
    Sending *sending = data;
    if (error)
        sending->failed = true;
    if (atomic_fetch_sub(&sending->outstanding, 1) > 1)
        return;
    guint count = sending->failed ? 0 : sending->events->len;
    sending->outstanding = count + 1;
    for (guint i = 0; i < count; i++)
        ls_ledger_watch_await(ls_service_watch(sending->service), sending->events->pdata[i], LEDGER_PATIENCE,
                              on_arrival, sending);
    on_arrival(LS_ARRIVAL_STORED, sending);
}

static void publish(Sending *sending)
{
    sending->outstanding = sending->events->len + 1;
    if (sending->events->len > 0)
        ls_stream_publish_each(ls_service_stream(sending->service), sending->events, false, on_published,
                               sending);
    on_published(NULL, sending);
}

void ls_feeds_send(LsService *service, GPtrArray *first, GPtrArray *then, LsSent sent, void *data)
{
    Sending *sending = g_new(Sending, 1);
    *sending = (Sending){ service, first, then, .sent = sent, .data = data };
    publish(sending);
}
