/* What the files behind common/stream.h and common/consumer.h share.
 *
 * They speak JetStream's protocol over plain NATS messages. The packaged nats.c can overflow the heap in
 * its fetch, deletes durables on unsubscribe, and can crash when a subscription is destroyed; so its
 * JetStream layer is not used, and every subscription lasts as long as its connection. */
#pragma once

#include "common/consumer.h"
#include "common/stream/options.h"

#include <stdatomic.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(natsMsg, natsMsg_Destroy)

#define LS_PULL_BYTES ((size_t)4 * 1024 * 1024)

/* The value of either is the event's received_at, which its bytes need not hold. */
#define LS_RECOVERED_HEADER "Lifestream-Recovered"
#define LS_STILL_NEWS_HEADER "Lifestream-Received"

typedef struct LsPublisher LsPublisher;

/* Something that the stream's own thread looks after. Any of its functions may be NULL. */
typedef struct {
    /* After the first connect, and again whenever the connections have been replaced. */
    void (*subscribe)(natsConnection *connection, void *data);
    /* After every connect, and every few seconds. */
    bool (*ensure)(bool reconnected, void *data, GError **error);
    /* Several times a second. */
    void (*tick)(void *data);
    void *data;
} LsStreamPart;

struct LsStream {
    natsOptions *options;
    /* NULL until the first connect. If nats.c closes either connection, both are replaced. The old ones stay
     * valid, and calls on them fail. */
    natsConnection *_Atomic connection;
    /* A second one, which gathers what is sent for a millisecond. That spares a flood a system call and a
     * packet for each message. It is there before the first is. */
    natsConnection *_Atomic unhurried;
    atomic_uint replacements;
    atomic_bool exists; /* the stream has been seen, or made */
    atomic_bool reconnected;
    LsPublisher *publisher;
    GAsyncQueue *new_parts;
    atomic_uint parts_added;
    atomic_uint parts_ensured;
};

void ls_stream_add_part(LsStream *stream, const LsStreamPart *part);

/* Subscribes without a limit on pending messages. */
void ls_stream_subscribe(natsConnection *connection, const char *subject, const char *queue,
                         natsMsgHandler handler, void *data);

/* The JSON in an answer, or the error that it reports. */
json_t *ls_stream_read_answer(natsMsg *answer, GError **error);

LsPublisher *ls_publisher_new(LsStream *stream);

/* Asks @consumer to send up to @count messages to @reply, for @expiry; or, if that is 0, those that it has.
 */
void ls_stream_pull(LsStream *stream, const char *consumer, const char *reply, int count, GTimeSpan expiry);

/* Takes @delivery. */
LsMessage *ls_message_new(LsStream *stream, natsMsg *delivery);

/* Gives @message its event or its fault. */
void ls_message_read(LsMessage *message);
