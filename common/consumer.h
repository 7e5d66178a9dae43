/* A durable pull consumer on one lane of the stream, read ahead into a bounded queue. */
#pragma once

#include "common/stream.h"

typedef struct LsConsumer LsConsumer;

typedef struct {
    const char *subject;
    const void *bytes;
    size_t length;
    LsLane lane; /* bulk, unless the subject says live */
    guint64 sequence;
    gint64 stored_at;
    bool recovered;   /* it was put back from the ledger or a backup, and is no news */
    guint64 delivery; /* how many messages this consumer has delivered, and how many it has left */
    guint64 pending;
    LsEvent *event; /* or NULL, and then there is a fault */
    GError *fault;
} LsMessage;

typedef struct {
    const char *name;   /* of the durable */
    const char *filter; /* a NATS subject pattern, or NULL for everything */
    GTimeSpan ack_wait; /* after this, a message that was not acknowledged is delivered again */
    /* Called from the connection's thread when a message comes into an empty queue. */
    void (*arrived)(void *data);
    void *data;
    /* Optional. Other messages are acknowledged unread. */
    bool (*wanted)(const LsMessage *message, void *data);
    /* For a reader to whom messages only hasten what it would find anyway. After a quiet minute they come as
     * quickly as ever, but a pull or a durable that was lost is noticed later. */
    bool may_doze;
} LsConsumerSpec;

/* Creates the durable whenever it is missing, at the stream's end: the materializer compares what came before
 * with the ledger, and agents find it in the work table. Lives as long as the process. */
LsConsumer *ls_consumer_new(LsStream *stream, const LsConsumerSpec *spec);

/* The messages that a consumer has not acknowledged, from what JetStream says of it. */
gint64 ls_consumer_lag(const json_t *info);

/* The next queued message, or NULL. Never blocks. */
LsMessage *ls_consumer_take(LsConsumer *consumer);

void ls_message_ack(LsMessage *message);
void ls_message_free(LsMessage *message);

/* An array that owns its messages. */
GPtrArray *ls_messages_new(void);
