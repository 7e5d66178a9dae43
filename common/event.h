/* One event: its bytes as they travel, and a checked view of them. Events are immutable and counted. */
#pragma once

#include "common/clock.h"
#include "common/event-type.h"

#define LS_EVENT_MAX_DEPTH 32

typedef enum {
    LS_LANE_LIVE,
    LS_LANE_BULK,
    LS_LANES,
} LsLane;

const char *ls_lane_name(LsLane lane);
LsLane ls_lane_from_name(const char *name);

/* Everything points into the event. No string is NULL, in the payload either, and all are valid UTF-8. */
struct LsEvent {
    const LsEventType *type; /* ls_undeclared also if it is too new or does not fit, so no fold applies it */
    const char *id;
    const char *event_type;
    const char *subject;
    const char *subject_id;
    const char *source;
    const char *correlation_id;
    const char *causation_id; /* "" for a root event */
    gint64 occurred_at;
    gint64 received_at;
    int schema_version;
    LsLane lane;
    bool save_only; /* its maker's token may only save */
    bool abridged;  /* its long fields have been left out, from its bytes too */
    const guint8 *bytes;
    size_t length;
    const ProtobufCMessage *message; /* read it with LS_PAYLOAD */
    const Ls__BaseEvent *envelope;
    const char *extra_json;
};

#define LS_PAYLOAD(Message, event) ((const Ls__##Message *)(event)->message)

/* What the maker of an event decides. Fields left zero get the default in brackets. */
typedef struct {
    const LsEventType *type;    /* [ls_undeclared] */
    const char *event_type;     /* [the type's] */
    const char *id;             /* [a new UUIDv7] */
    const char *subject;        /* [the type's] */
    const char *subject_id;     /* [derived from the payload] */
    const char *source;         /* [the token's name] */
    const char *token;          /* the name of the token that made the request, if one did */
    bool save_only;             /* that token may only save */
    const char *request;        /* a digest of the request, if it may be repeated */
    const char *correlation_id; /* [the id] */
    const char *causation_id;
    const gint64 *occurred_at; /* [received_at] */
    gint64 received_at;        /* [now] */
    int schema_version;        /* [the type's] */
    LsLane lane;
    const Google__Protobuf__Struct *metadata; /* further keys for the envelope */
} LsDraft;

/* Repairs the text of @payload, shortens it if it may to fit the stream, and packs the event. @payload is
 * only read, and may be NULL if the type has no fields. Errors name the field at fault. */
LsEvent *ls_event_new(const LsDraft *draft, const ProtobufCMessage *payload, GError **error);

/* Copies and checks bytes from anyone. @stored_at stands in if the producer left received_at out. */
LsEvent *ls_event_parse(const void *bytes, size_t length, LsLane lane, gint64 stored_at, GError **error);

/* A copy of an event of ours with another received_at. */
LsEvent *ls_event_restamp(const LsEvent *event, gint64 received_at, GError **error);

/* The bytes of @event without the long fields of its type, or NULL if it is short enough as it is. Folding
 * from these makes the cost of an edit independent of the size of a page. */
GBytes *ls_event_abridge(const LsEvent *event);

/* The text under @key in the envelope's metadata, or NULL. */
const char *ls_event_metadata(const LsEvent *event, const char *key);

/* When it occurred, which cannot have been after we heard of it. */
static inline gint64 ls_event_time(const LsEvent *event)
{
    return MIN(event->occurred_at, event->received_at);
}

LsEvent *ls_event_ref(const LsEvent *event);
void ls_event_unref(LsEvent *event);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsEvent, ls_event_unref)

/* An array that owns its events. */
GPtrArray *ls_events_new(void);

/* Sorts into the order that folds apply: by received_at, then id. */
void ls_events_sort(GPtrArray *events);

/* Lowers the size that ls_event_new() fits events into, for a server with a small payload limit. */
void ls_event_limit_size(size_t max_payload);

gint64 ls_timestamp_to_time(const Google__Protobuf__Timestamp *timestamp);
Google__Protobuf__Timestamp ls_timestamp_from_time(gint64 time);
