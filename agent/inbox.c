/* An agent's messages. Each is held until its event is in the ledger, where the work that it causes can
 * be found from then on; then it is acknowledged, and the agent is woken. */
#include "agent/internal.h"
#include "common/consumer.h"
#include "common/loop.h"

#define MAX_HELD 2000
#define MAX_HELD_BYTES ((size_t)8 * 1024 * 1024)
/* How long the messages of a copy that died count as lag. A repeat costs one look in the ledger. */
#define ACK_WAIT (4 * G_TIME_SPAN_SECOND)

typedef struct {
    LsAgentLane *lane;
    LsConsumer *consumer;
    GAsyncQueue *settled;
    guint held;
    size_t held_bytes;
} Inbox;

typedef struct {
    Inbox *inbox;
    LsMessage *message;
    LsArrival arrival;
} Held;

static void tend(void *data);

static void on_ledger_arrival(LsArrival arrival, void *data)
{
    Held *held = data;
    Inbox *inbox = held->inbox;
    held->arrival = arrival;
    g_async_queue_lock(inbox->settled);
    g_async_queue_push_unlocked(inbox->settled, held);
    if (g_async_queue_length_unlocked(inbox->settled) == 1)
        ls_loop_later(0, tend, inbox);
    g_async_queue_unlock(inbox->settled);
}

static void hold(Inbox *inbox, LsMessage *message)
{
    Held *held = g_new(Held, 1);
    *held = (Held){ inbox, message, LS_ARRIVAL_UNKNOWN };
    inbox->held++;
    inbox->held_bytes += message->length;
    if (message->event)
        ls_ledger_watch_await_message(inbox->lane->agent->watch, message, ACK_WAIT, on_ledger_arrival, held);
    else
        on_ledger_arrival(LS_ARRIVAL_DEAD_LETTER, held); /* either way, there is nothing to wait for */
}

static void tend(void *data)
{
    Inbox *inbox = data;
    for (Held *held; (held = g_async_queue_try_pop(inbox->settled)); g_free(held)) {
        if (held->arrival != LS_ARRIVAL_UNKNOWN)
            ls_message_ack(held->message);
        if (held->arrival == LS_ARRIVAL_STORED)
            ls_agent_wake_lane(inbox->lane);
        inbox->held--;
        inbox->held_bytes -= held->message->length;
        ls_message_free(held->message);
    }
    for (LsMessage *message; inbox->held < MAX_HELD && inbox->held_bytes < MAX_HELD_BYTES &&
                             (message = ls_consumer_take(inbox->consumer));)
        hold(inbox, message);
}

static bool is_news(const LsMessage *message, void *inbox)
{
    return !message->recovered;
}

static void on_arrival(void *inbox)
{
    ls_loop_later(0, tend, inbox);
}

void ls_agent_listen(LsAgentLane *lane)
{
    const LsTask *task = lane->agent->task;
    const char *lane_name = ls_lane_name(lane->lane);
    g_autofree char *name = g_strconcat(task->agent, "-", lane_name, NULL);
    g_autofree char *filter = g_strconcat("life.", lane_name, ".", task->woken_by->name, NULL);

    Inbox *inbox = g_new0(Inbox, 1);
    inbox->lane = lane;
    inbox->settled = g_async_queue_new();
    inbox->consumer = ls_consumer_new(
        ls_service_stream(lane->agent->service),
        &(LsConsumerSpec){ name, filter, ACK_WAIT, on_arrival, inbox, is_news, .may_doze = true });
}
