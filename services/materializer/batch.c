#include "services/materializer/batch.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/id.h"
#include "common/ledger-watch.h"
#include "common/ledger.h"
#include "common/metrics.h"
#include "services/materializer/changes.h"
#include "services/materializer/forget.h"
#include "services/materializer/numbers.h"
#include "services/materializer/schema.h"

#include <string.h>

enum {
    SCHEMA_VERSION,
    LAST_POSITION,
    STORED_IDS,
    HAS_TOMBSTONES
};

typedef struct {
    const LsMessage *message;
    LsEvent *event;
} Item;

static void clear_item(void *item)
{
    ls_event_unref(((Item *)item)->event);
}

static void add_ledger_row(GString *out, const Item *item, gint64 position)
{
    const LsEvent *event = item->event;
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    LsRow row = ls_row_begin(out);
    ls_row_uuid(row, event->id);
    ls_row_time(row, event->occurred_at);
    ls_row_time(row, event->received_at);
    ls_row_text(row, event->source);
    ls_row_text(row, event->subject);
    ls_row_text(row, event->subject_id);
    ls_row_text(row, event->event_type);
    ls_row_int(row, event->schema_version);
    ls_row_jsonb(row, payload);
    ls_row_uuid(row, event->correlation_id);
    ls_row_uuid(row, event->causation_id);
    ls_row_bigint(row, (gint64)item->message->sequence);
    ls_row_text(row, ls_lane_name(event->lane));
    ls_row_bytes(row, event->bytes, event->length);
    ls_row_bigint(row, position);
}

/* The histories are read before @rows join them, and folded while PostgreSQL stores those. */
static bool store_and_refold(LsDb *db, const GString *rows, const GPtrArray *subjects, GHashTable *arrivals,
                             LsChanges *changes, GError **error)
{
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, arrivals);
    for (void *subject_id; g_hash_table_iter_next(&each, &subject_id, NULL);)
        g_ptr_array_add(subject_ids, subject_id);
    g_autoptr(GHashTable) histories = ls_ledger_histories(db, subject_ids, subjects, LS_TIME_NONE, error);
    if (!histories || !ls_db_copy(db, "events", rows, error))
        return false;

    for (guint i = 0; i < subject_ids->len; i++) {
        const GPtrArray *before = g_hash_table_lookup(histories, subject_ids->pdata[i]);
        GPtrArray *after = g_hash_table_lookup(arrivals, subject_ids->pdata[i]);
        for (guint j = 0; before && j < before->len; j++)
            g_ptr_array_add(after, ls_event_ref(before->pdata[j]));
        ls_changes_refold(changes, subject_ids->pdata[i], before, after);
    }
    return true;
}

static PGresult *begin_batch(LsDb *db, const Item *items, guint count, GError **error)
{
    g_autofree const char **ids = g_new(const char *, count);
    const char *lane = ls_lane_name(items[0].event->lane);
    for (guint i = 0; i < count; i++) {
        ids[i] = items[i].event->id;
        lane = items[i].event->lane == items[0].event->lane ? lane : "";
    }
    g_autofree char *id_array = ls_db_array(ids, count);
    return ls_db_run(db, "services/materializer/sql/begin-batch",
                     LS_PARAMS(id_array, LS_COMMIT_CHANNEL, lane), error);
}

static bool append(LsDb *db, const GString *rows, const GPtrArray *events, GError **error)
{
    g_autoptr(GHashTable) arrivals = ls_histories_new();
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(LsChanges) changes = ls_changes_new(subjects);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (!ls_subject_is_folded(event->subject)) {
            ls_changes_apply(changes, event);
            continue;
        }
        ls_histories_add(arrivals, event);
        if (!g_ptr_array_find_with_equal_func(subjects, event->subject, g_str_equal, NULL))
            g_ptr_array_add(subjects, (char *)event->subject);
    }
    return store_and_refold(db, rows, subjects, arrivals, changes, error) &&
           ls_changes_store(changes, db, error) && ls_numbers_assign(db, events, error);
}

static bool write_batch(LsDb *db, const Item *items, guint count, GError **error)
{
    g_autoptr(PGresult) ledger = begin_batch(db, items, count, error);
    if (!ledger || !ls_schema_check_version(ls_db_int(ledger, 0, SCHEMA_VERSION), error))
        return false;
    g_auto(GStrv) stored = ls_db_strings(ledger, 0, STORED_IDS);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **id = stored; *id; id++)
        g_hash_table_add(seen, *id);

    gint64 position = ls_db_int(ledger, 0, LAST_POSITION);
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    bool forgets = false;
    for (const Item *item = items; item < items + count; item++) {
        if (!g_hash_table_add(seen, (char *)item->event->id))
            continue;
        add_ledger_row(rows, item, ++position);
        /* A tombstone is in the ledger, but no part of any state. */
        if (g_str_equal(item->event->event_type, ls_event_type(LS_SUBJECT_FORGOTTEN)->name))
            forgets = true;
        else
            g_ptr_array_add(events, item->event);
    }
    bool may_erase = forgets || ls_db_bool(ledger, 0, HAS_TOMBSTONES);
    return append(db, rows, events, error) &&
           (!may_erase || ls_forget_sweep(db, ls_db_int(ledger, 0, LAST_POSITION), forgets, error));
}

LsUuid ls_batch_message_id(const LsMessage *message, const LsEvent *event)
{
    if (!event)
        return ls_uuid_derive("unreadable", ls_digest(message->bytes, message->length).text, NULL);
    LsUuid id;
    g_strlcpy(id.text, event->id, sizeof id.text);
    return id;
}

/* Forgetting a link has to find even the messages about it that could not be read. */
static char *guess_subject_id(const LsMessage *message)
{
    const size_t length = sizeof(LsLinkId) - 1;
    const char *at =
        message->length >= length ? memmem(message->bytes, message->length, "link:", strlen("link:")) : NULL;
    g_autofree char *id =
        at ? g_strndup(at, MIN(length, (size_t)((const char *)message->bytes + message->length - at))) : NULL;
    return id && ls_is_link_id(id) ? g_steal_pointer(&id) : NULL;
}

static bool add_dead_letter(LsDb *db, const Item *item, const char *reason, GError **error)
{
    const LsMessage *message = item->message;
    g_autofree char *subject_id = item->event ? g_strdup(item->event->subject_id) : guess_subject_id(message);
    g_autofree char *bytes = g_base64_encode(message->bytes, message->length);
    g_autofree char *subject = g_utf8_make_valid(message->subject, -1);
    g_autofree char *valid_reason = g_utf8_make_valid(reason, -1);
    g_autoptr(PGresult) added =
        ls_db_run(db, "services/materializer/sql/add-dead-letter",
                  LS_PARAMS(ls_digest(message->bytes, message->length).text, valid_reason,
                            ls_batch_message_id(message, item->event).text, subject_id, subject,
                            ls_db_number((gint64)message->sequence).text, bytes, LS_COMMIT_CHANNEL,
                            ls_lane_name(message->lane)),
                  error);
    if (added && ls_db_bool(added, 0, 0)) {
        g_warning("message %" G_GUINT64_FORMAT " is a dead letter: %s", message->sequence, reason);
        ls_measure(LS_METRIC_DEAD_LETTERS, 1, NULL, NULL);
    }
    return added != NULL;
}

/* If PostgreSQL refuses the data, halving the batch finds the events to blame and stores the rest. */
static bool store_items(LsDb *db, const Item *items, guint count, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (count == 0 ||
        ls_db_end(db, ls_schema_begin_writing(db, &failure) && write_batch(db, items, count, &failure),
                  &failure))
        return true;
    if (!g_error_matches(failure, LS_ERROR, LS_ERROR_INVALID)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (count == 1)
        return add_dead_letter(db, items, failure->message, error);
    return store_items(db, items, count / 2, error) &&
           store_items(db, items + count / 2, count - count / 2, error);
}

bool ls_batch_store(LsDb *db, const GPtrArray *messages, GError **error)
{
    g_autoptr(GArray) items = g_array_sized_new(FALSE, FALSE, sizeof(Item), messages->len);
    g_array_set_clear_func(items, clear_item);
    for (guint i = 0; i < messages->len; i++) {
        g_autoptr(GError) invalid = NULL;
        Item item = { messages->pdata[i], ls_message_event(messages->pdata[i], &invalid) };
        if (item.event)
            g_array_append_val(items, item);
        else if (!add_dead_letter(db, &item, invalid->message, error))
            return false;
    }
    return store_items(db, (const Item *)(void *)items->data, items->len, error);
}
