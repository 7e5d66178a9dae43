/* The events that one command makes, on their way to the ledger.
 *
 * Whoever has checked that a caller may ask for a command makes a write, hands it to the command, and commits
 * it. The command adds the events and leaves a receipt. One that takes a database may block; the others and
 * the commit never do. */
#pragma once

#include "commands/caller.h"
#include "common/db.h"
#include "common/service.h"

/* All of it must last as long as the write. */
typedef struct {
    LsService *service; /* for which ls_order_start() was called */
    const LsCaller *caller;
    const char *key; /* under which asking again does nothing more, or NULL */
    LsDigest digest; /* of what was asked, if there is a key */
    LsLane lane;
    const gint64 *made_at; /* when a change that was queued was made, or NULL */
} LsWriteOrigin;

typedef struct LsWrite LsWrite;

LsWrite *ls_write_new(const LsWriteOrigin *origin);
void ls_write_free(LsWrite *write);

/* With neither @error nor @in_ledger, only the stream is known to have the events. */
typedef void (*LsWriteDone)(const GError *error, bool in_ledger, void *data);

/* Publishes the events and, if it @awaits_ledger, gives them a moment to get there. Calls @done once, from
 * any thread, perhaps before returning. The write must last until then. */
void ls_write_commit(LsWrite *write, bool awaits_ledger, LsWriteDone done, void *data);

/* For a write with a key, once it is in the ledger: fails if the key was used for something else, in which
 * case the events were dropped. */
bool ls_write_check_key(const LsWrite *write, LsDb *db, GError **error);

/* What the command has to tell the caller. Borrowed. */
json_t *ls_write_receipt(const LsWrite *write);

const char *ls_write_correlation_id(const LsWrite *write);
const LsWriteOrigin *ls_write_origin(const LsWrite *write);

/* The id of the event at @index of a write with @key. */
LsUuid ls_write_id_for(const LsCaller *caller, const char *key, guint index);

/* For commands */

/* A change to many subjects must not hold up new saves. Either comes before the first draft. */
void ls_write_expect(LsWrite *write, size_t subjects);
void ls_write_use_bulk_lane(LsWrite *write);

/* A draft for the next event, with the caller's token, the lane, and an id that repeats under the same key.
 * All of a write's events share one correlation id. Its strings last until the next call. */
LsDraft ls_write_draft(LsWrite *write, const LsEventType *type, const char *subject_id);

/* Takes @event. If it is NULL, returns false, so that making and adding are one expression. */
bool ls_write_add(LsWrite *write, LsEvent *event);

/* The same for a command's only event, which the receipt then names. */
bool ls_write_add_only(LsWrite *write, LsEvent *event);

/* Takes @receipt, and returns true. */
bool ls_write_set_receipt(LsWrite *write, json_t *receipt);

/* {"subject_id", "event_id", "correlation_id"} */
json_t *ls_receipt_for(const LsEvent *event);

/* Whether the caller may write an event whose type or content the caller chose. */
bool ls_write_allowed(const LsWrite *write, const LsEvent *event, GError **error);

/* For a write too long to hold in memory: once enough events have gathered, blocks until the stream has
 * them. */
bool ls_write_drain(LsWrite *write, LsDb *db, GError **error);

/* How many events the ledger has from an earlier attempt at this very command. */
gint64 ls_write_count_stored(const LsWrite *write, LsDb *db);

/* Says that such an attempt did it all, so that the commit has nothing to do. */
void ls_write_note_stored(LsWrite *write);

/* For events that take time to make: the commit calls @prepare, which adds them when it can and then calls
 * ls_write_resume(). The write owns @data. */
void ls_write_defer(LsWrite *write, void (*prepare)(void *data), void *data, GDestroyNotify free_data);
void ls_write_resume(LsWrite *write);
