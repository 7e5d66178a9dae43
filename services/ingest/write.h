/* Turning a request into events, and answering it by how far they got: the wanted status once they are
 * in the ledger, 202 if they are only in the stream, and 503 if the stream did not take them. */
#pragma once

#include "common/event.h"
#include "common/id.h"
#include "services/ingest/request.h"

typedef struct LsWrite LsWrite;

/* A change to many subjects must not hold up new saves. */
static inline LsLane ls_lane_for(size_t subjects)
{
    return subjects <= 100 ? LS_LANE_LIVE : LS_LANE_BULK;
}

/* The write belongs to @request, as its state. */
LsWrite *ls_write_new(LsRequest *request, LsLane lane);

/* A draft for the next event, with the caller's token, the lane, and an id that repeats if the request
 * does under the same Idempotency-Key. All of a write's events share one correlation id. Its strings last
 * until the next call. */
LsDraft ls_write_draft(LsWrite *write, const LsEventType *type, const char *subject_id);

/* Takes @event. If it is NULL, returns false, so that making and adding are one expression. */
bool ls_write_add(LsWrite *write, LsEvent *event);

/* Whether the caller's token may write an event whose type or content the caller chose. */
bool ls_write_allowed(const LsWrite *write, const LsEvent *event, GError **error);

/* For a write too long to hold in memory: once enough events have gathered, blocks until the stream has
 * them. Not for an LS_RUNS_QUICKLY handler. */
bool ls_write_drain(LsWrite *write, GError **error);

/* Has @listener called once the stream has the events, before the request is answered. On any thread. */
void ls_write_on_published(LsWrite *write, void (*listener)(const GPtrArray *events));

/* How many events the ledger has from an earlier attempt at this very request. */
gint64 ls_write_count_stored(const LsWrite *write, LsDb *db);

const char *ls_write_correlation_id(const LsWrite *write);

/* {"subject_id", "event_id", "correlation_id"} */
json_t *ls_write_receipt(const LsEvent *event);

/* Publishes the events, and answers with @receipt, which it takes. If there is a @then, that answers in
 * its place once the ledger has them. Returns true. With no @receipt it needs a @then, and
 * answers 503 in place of 202. */
bool ls_write_commit(LsWrite *write, unsigned status, json_t *receipt, LsHandler then);

/* The id of the event at @index of a request with the Idempotency-Key @key. */
LsUuid ls_write_id_for(const LsCaller *caller, const char *key, guint index);
