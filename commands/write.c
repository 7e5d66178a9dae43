#include "commands/write.h"

#include "commands/order.h"
#include "commands/saver.h"
#include "common/error.h"
#include "common/event-json.h"
#include "query/events.h"
#include "subjects/link/saves.h"

#include <stdatomic.h>

#define LEDGER_LIMIT (2 * G_TIME_SPAN_SECOND)
#define LEDGER_IS_LATE (LEDGER_LIMIT / 4)
#define LEAST_PATIENCE (LEDGER_LIMIT / 10)
#define MANY_EVENTS 50
#define DRAIN_EVENTS 1000
#define MAX_LIVE_SUBJECTS 100
/* Among so many writes, sending events together saves each more time than gathering them takes. */
#define GATHER_ABOVE_WRITES 8

struct LsWrite {
    LsWriteOrigin origin;
    gint64 made_at;
    guint drafts;
    LsUuid first_id;
    LsUuid last_id;
    GPtrArray *events;
    json_t *receipt;
    bool stored_before;

    void (*prepare)(void *data);
    void *prepare_data;
    GDestroyNotify free_prepare_data;

    LsWriteDone done;
    void *done_data;
    gint64 deadline;      /* for the ledger */
    guint commits_before; /* its events were published */
    atomic_uint outstanding;
    GError *_Atomic failure;
    atomic_bool unconfirmed;
    bool warned; /* the other writers, that the ledger may lack it when it is answered */
};

static atomic_uint under_way; /* committed, and not yet done */

void ls_write_free(LsWrite *write)
{
    if (!write)
        return;
    if (write->prepare)
        write->free_prepare_data(write->prepare_data);
    g_ptr_array_unref(write->events);
    json_decref(write->receipt);
    if (write->failure)
        g_error_free(write->failure);
    g_free(write);
}

/* A browser has a new name each time it signs in, and may then send again what it had sent before. */
LsUuid ls_write_id_for(const LsCaller *caller, const char *key, guint index)
{
    const char *owner = caller->token && caller->token->parent ? "a browser" : caller->name;
    return ls_uuid_derive("request", owner, key, ls_db_number(index).text, NULL);
}

static LsUuid make_id(const LsWrite *write, guint index)
{
    return write->origin.key ? ls_write_id_for(write->origin.caller, write->origin.key, index)
                             : ls_uuid_new();
}

LsWrite *ls_write_new(const LsWriteOrigin *origin)
{
    LsWrite *write = g_new0(LsWrite, 1);
    write->origin = *origin;
    if (origin->made_at) {
        write->made_at = MIN(*origin->made_at, g_get_real_time());
        write->origin.made_at = &write->made_at;
    }
    write->first_id = make_id(write, 0);
    write->events = ls_events_new();
    return write;
}

const LsWriteOrigin *ls_write_origin(const LsWrite *write)
{
    return &write->origin;
}

void ls_write_use_bulk_lane(LsWrite *write)
{
    write->origin.lane = LS_LANE_BULK;
}

void ls_write_expect(LsWrite *write, size_t subjects)
{
    if (subjects > MAX_LIVE_SUBJECTS)
        ls_write_use_bulk_lane(write);
}

LsDraft ls_write_draft(LsWrite *write, const LsEventType *type, const char *subject_id)
{
    write->last_id = write->drafts == 0 ? write->first_id : make_id(write, write->drafts);
    write->drafts++;
    return (LsDraft){
        .type = type,
        .id = write->last_id.text,
        .subject_id = subject_id,
        .token = write->origin.caller->name,
        .save_only = write->origin.caller->access == LS_ACCESS_SAVE,
        .request = write->origin.digest.text,
        .correlation_id = write->first_id.text,
        .occurred_at = write->origin.made_at,
        .lane = write->origin.lane,
    };
}

bool ls_write_add(LsWrite *write, LsEvent *event)
{
    if (event)
        g_ptr_array_add(write->events, event);
    return event != NULL;
}

bool ls_write_allowed(const LsWrite *write, const LsEvent *event, GError **error)
{
    /* By name, so that a version too new for this release is no way round the rule. */
    LsAccess needed = ls_event_type_find(event->event_type)->access;
    LsAccess access = write->origin.caller->access;
    if (needed == LS_ACCESS_NOBODY)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "event_type: %s cannot be posted", event->event_type);
    if (needed > access)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "event_type: this token may not post %s",
                       event->event_type);
    /* Otherwise a token that can only save could publish any link of the library, with all it holds. */
    if (ls_is_save(event) && access == LS_ACCESS_SAVE && *ls_save_of(event).visibility)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "visibility: this token may not set it");
    return access > LS_ACCESS_SAVE || ls_saver_may_name(event, error);
}

bool ls_write_drain(LsWrite *write, LsDb *db, GError **error)
{
    if (write->events->len < DRAIN_EVENTS)
        return true;
    if (!ls_order_stamp(db, write->events, error))
        return false;
    /* The last one stays, so that the commit has something to wait for in the ledger. */
    LsEvent *last = g_ptr_array_steal_index(write->events, write->events->len - 1);
    bool published = ls_stream_publish_all(ls_service_stream(write->origin.service), write->events, error);
    g_ptr_array_set_size(write->events, 0);
    g_ptr_array_add(write->events, last);
    return published;
}

const char *ls_write_correlation_id(const LsWrite *write)
{
    return write->first_id.text;
}

json_t *ls_receipt_for(const LsEvent *event)
{
    return json_pack("{s:s, s:s, s:s}", "subject_id", event->subject_id, "event_id", event->id,
                     "correlation_id", event->correlation_id);
}

bool ls_write_set_receipt(LsWrite *write, json_t *receipt)
{
    json_decref(write->receipt);
    write->receipt = receipt;
    return true;
}

json_t *ls_write_receipt(const LsWrite *write)
{
    return write->receipt;
}

bool ls_write_add_only(LsWrite *write, LsEvent *event)
{
    return ls_write_add(write, event) && ls_write_set_receipt(write, ls_receipt_for(event));
}

void ls_write_note_stored(LsWrite *write)
{
    write->stored_before = true;
}

static bool is_of_this_request(const LsWrite *write, const json_t *stored)
{
    return g_strcmp0(ls_json_text(json_object_get(stored, "metadata"), "request"),
                     write->origin.digest.text) == 0;
}

gint64 ls_write_count_stored(const LsWrite *write, LsDb *db)
{
    g_autoptr(json_t) first = write->origin.key ? ls_events_get(db, write->first_id.text, NULL) : NULL;
    return first && is_of_this_request(write, first) ? ls_events_count_roots(db, write->first_id.text) : 0;
}

/* An id that the ledger had already makes it drop the new event. That is right for a repeat, but to
 * report success for anything else would be to lose it. */
bool ls_write_check_key(const LsWrite *write, LsDb *db, GError **error)
{
    for (guint i = 0; i < write->events->len; i++) {
        const LsEvent *event = write->events->pdata[i];
        g_autoptr(json_t) stored = ls_events_get(db, event->id, error);
        if (!stored)
            return false;
        /* Its events may differ, since they depend on what the first attempt has changed. */
        if (is_of_this_request(write, stored))
            continue;
        g_autoptr(json_t) payload = ls_event_payload_json(event);
        /* What we derive from a request, such as the text of its HTML, need not come out the same twice. */
        bool same_payload = *event->causation_id || json_equal(payload, json_object_get(stored, "payload"));
        if (!same_payload || g_strcmp0(event->event_type, ls_json_text(stored, "event_type")) != 0 ||
            g_strcmp0(event->subject_id, ls_json_text(stored, "subject_id")) != 0)
            return ls_fail(error, LS_ERROR_CONFLICT, "this Idempotency-Key was used for a different request");
    }
    return true;
}

static void note_failure(LsWrite *write, GError *failure)
{
    GError *none = NULL;
    if (!atomic_compare_exchange_strong(&write->failure, &none, failure))
        g_error_free(failure);
}

/* Counts one answer, and says whether it was the last. */
static bool settle(LsWrite *write)
{
    return atomic_fetch_sub(&write->outstanding, 1) == 1;
}

/* Well before the answer, so that the caller's next request cannot overtake the notice. */
static void warn_writers(LsWrite *write)
{
    write->warned = true;
    ls_order_note_written(write->events, false);
}

static void await_ledger(LsWrite *write, GTimeSpan limit);

static void on_ledger_arrival(LsArrival arrival, void *data)
{
    LsWrite *write = data;
    if (arrival == LS_ARRIVAL_UNKNOWN)
        write->unconfirmed = true;
    if (arrival == LS_ARRIVAL_DEAD_LETTER)
        note_failure(write, g_error_new(LS_ERROR, LS_ERROR_FAILED,
                                        "the database refused an event; see the dead letters"));
    if (!settle(write))
        return;
    if (write->unconfirmed && !write->warned) {
        warn_writers(write);
        write->unconfirmed = false;
        await_ledger(write, LEDGER_LIMIT - LEDGER_IS_LATE);
        return;
    }

    under_way--;
    ls_order_note_written(write->events, !write->unconfirmed && !write->failure);
    write->done(write->failure, !write->unconfirmed && !write->failure, write->done_data);
}

static void await_event(LsWrite *write, const LsEvent *event, GTimeSpan limit, LsArrivalKnown known)
{
    LsLedgerWatch *watch = ls_service_watch(write->origin.service);
    /* Once it is late, we no longer rely on having heard of every commit. */
    if (!write->origin.key && !write->warned && g_str_equal(event->id, write->last_id.text))
        ls_ledger_watch_await_new(watch, event, write->commits_before, limit, known, write);
    else
        ls_ledger_watch_await(watch, event, limit, known, write);
}

/* Each stage counts itself as one more answer, so that the write is still there while it asks for the rest.
 */
static void await_events(LsWrite *write)
{
    guint count = write->unconfirmed || write->failure ? 0 : write->events->len;
    GTimeSpan limit = MAX(write->deadline - g_get_monotonic_time(), LEAST_PATIENCE);
    write->outstanding = count + 1;
    for (guint i = 0; i < count; i++)
        await_event(write, write->events->pdata[i], limit, on_ledger_arrival);
    on_ledger_arrival(LS_ARRIVAL_STORED, write);
}

static void on_last_arrival(LsArrival arrival, void *data)
{
    LsWrite *write = data;
    write->unconfirmed = arrival == LS_ARRIVAL_UNKNOWN;
    await_events(write);
}

/* Events nearly always arrive in order. Looking for all of many after each commit would be in vain, until the
 * last is there. */
static void await_ledger(LsWrite *write, GTimeSpan limit)
{
    const GPtrArray *events = write->events;
    write->deadline = g_get_monotonic_time() + limit;
    if (events->len < MANY_EVENTS || write->unconfirmed || write->failure)
        await_events(write);
    else
        await_event(write, events->pdata[events->len - 1], limit, on_last_arrival);
}

static void on_published(const GError *error, void *data)
{
    LsWrite *write = data;
    if (error)
        note_failure(write, g_error_copy(error));
    if (settle(write))
        await_ledger(write, LEDGER_IS_LATE);
}

static void on_stamped(const GError *error, void *data)
{
    LsWrite *write = data;
    if (write->unconfirmed)
        warn_writers(write);
    write->commits_before = ls_ledger_watch_commits(ls_service_watch(write->origin.service));
    write->outstanding = 1 + (error ? 0 : write->events->len);
    if (!error)
        ls_stream_publish_each(ls_service_stream(write->origin.service), write->events,
                               under_way > GATHER_ABOVE_WRITES, on_published, write);
    on_published(error, write);
}

void ls_write_defer(LsWrite *write, void (*prepare)(void *data), void *data, GDestroyNotify free_data)
{
    g_assert(!write->prepare);
    write->prepare = prepare;
    write->prepare_data = data;
    write->free_prepare_data = free_data;
}

void ls_write_resume(LsWrite *write)
{
    under_way++;
    ls_order_stamp_later(write->events, on_stamped, write);
}

void ls_write_commit(LsWrite *write, bool awaits_ledger, LsWriteDone done, void *data)
{
    write->done = done;
    write->done_data = data;
    write->unconfirmed = !awaits_ledger;
    if (write->stored_before)
        done(NULL, true, data);
    else if (write->prepare)
        write->prepare(write->prepare_data);
    else
        ls_write_resume(write);
}
