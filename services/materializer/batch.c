/* One transaction: new events join the ledger, and the subjects that they touch are folded again. */
#include "services/materializer/batch.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/id.h"
#include "common/ledger-watch.h"
#include "common/ledger.h"
#include "common/metrics.h"
#include "services/materializer/changes.h"
#include "services/materializer/forget.h"
#include "services/materializer/schema.h"
#include "services/materializer/webhooks/queue.h"
#include "subjects/any/events.h"
#include "subjects/link/id.h"
#include "subjects/tags/events.h"

#define FEW_ROWS_BYTES ((size_t)64 * 1024)
#define MOST_RETAGGED_LINKS "2000"

enum {
    SCHEMA_VERSION,
    LAST_POSITION,
    STORED_IDS,
    HAS_TOMBSTONES,
    NEWEST_FOLD,
    HAS_RENAMES,
    HAS_WEBHOOKS
};

static void add_ledger_row(LsRows *out, const LsMessage *message, gint64 position)
{
    const LsEvent *event = message->event;
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    LsRow row = ls_row_begin(out);
    ls_row_uuid(row, "id", event->id);
    ls_row_time(row, "occurred_at", event->occurred_at);
    ls_row_time(row, "received_at", event->received_at);
    ls_row_text(row, "source", event->source);
    ls_row_text(row, "subject", event->subject);
    ls_row_text(row, "subject_id", event->subject_id);
    ls_row_text(row, "event_type", event->event_type);
    ls_row_int(row, "schema_version", event->schema_version);
    ls_row_jsonb(row, "payload", payload);
    ls_row_uuid(row, "correlation_id", event->correlation_id);
    ls_row_uuid(row, "causation_id", event->causation_id);
    ls_row_bigint(row, "stream_seq", (gint64)message->sequence);
    ls_row_text(row, "lane", ls_lane_name(event->lane));
    ls_row_bytes(row, "raw", event->bytes, event->length);
    ls_row_bigint(row, "position", position);
}

static void refold(LsChanges *changes, const char *subject_id, const GPtrArray *before, GPtrArray *arrived)
{
    for (guint i = 0; before && i < before->len; i++)
        g_ptr_array_add(arrived, ls_event_ref(before->pdata[i]));
    ls_changes_refold(changes, subject_id, before, arrived);
}

/* Renames come after all that links have, and so change none of their rows. But one may arrive late, and then
 * the links that it belongs before join @arrivals, with no new events. */
static bool take_in_renames(LsDb *db, GHashTable *arrivals, GPtrArray *subjects, LsChanges *changes,
                            GError **error)
{
    GPtrArray *arrived = g_hash_table_lookup(arrivals, LS_TAGS_SUBJECT_ID);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, LS_TAGS_SUBJECT_ID);
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, ids, "tags", LS_TIME_NONE, error);
    if (!histories)
        return false;
    ls_events_sort(arrived);
    GPtrArray *before = g_hash_table_lookup(histories, LS_TAGS_SUBJECT_ID);
    g_autoptr(GPtrArray) after = g_ptr_array_new();
    g_ptr_array_extend(after, arrived, NULL, NULL);
    if (before)
        g_ptr_array_extend(after, before, NULL, NULL);
    ls_changes_set_renames(changes, before, after);

    LsTimeText earliest = ls_time_format(((const LsEvent *)arrived->pdata[0])->received_at);
    g_autoptr(PGresult) late = ls_db_run(db, "services/materializer/sql/find-retagged",
                                         LS_PARAMS(earliest.text, MOST_RETAGGED_LINKS), error);
    for (int row = 0; row < PQntuples(late); row++)
        if (!g_hash_table_contains(arrivals, ls_db_text(late, row, 0)))
            g_hash_table_insert(arrivals, g_strdup(ls_db_text(late, row, 0)), ls_events_new());
    if (PQntuples(late) > 0)
        g_ptr_array_add(subjects, "link");
    return late != NULL;
}

/* The histories are read before @news join them. Then the rows go a few at a time, so that PostgreSQL stores
 * them while we fold their subjects. */
static bool store_and_refold(LsDb *db, const GPtrArray *news, gint64 position, const GPtrArray *subjects,
                             GHashTable *arrivals, LsChanges *changes, GError **error)
{
    g_autoptr(GPtrArray) ids = ls_histories_ids(arrivals);
    g_autoptr(GHashTable) histories = ls_ledger_abridged_histories(db, ids, subjects, error);
    if (!histories)
        return false;

    g_auto(LsRows) rows = ls_rows_new();
    for (guint sent = 0, folded = 0; sent < news->len; ls_rows_empty(&rows)) {
        for (; sent < news->len && rows.bytes->len < FEW_ROWS_BYTES; sent++)
            add_ledger_row(&rows, news->pdata[sent], ++position);
        if (!ls_db_copy(db, ls_rows_target(&rows, "events"), rows.bytes, error))
            return false;
        for (; folded < ids->len * sent / news->len; folded++)
            refold(changes, ids->pdata[folded], g_hash_table_lookup(histories, ids->pdata[folded]),
                   g_hash_table_lookup(arrivals, ids->pdata[folded]));
    }
    return true;
}

static PGresult *begin_batch(LsDb *db, LsMessage **messages, guint count, GError **error)
{
    g_autofree const char **ids = g_new(const char *, count);
    for (guint i = 0; i < count; i++)
        ids[i] = messages[i]->event->id;
    g_autofree char *notice = ls_commit_notice(messages, count);
    g_autofree char *id_array = ls_db_array(ids, count);
    return ls_db_run(db, "services/materializer/sql/begin-batch",
                     LS_PARAMS(id_array, LS_COMMIT_CHANNEL, notice), error);
}

static bool append(LsDb *db, const GPtrArray *news, gint64 position, const GPtrArray *events,
                   bool has_renames, GError **error)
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
    if (g_hash_table_contains(arrivals, LS_TAGS_SUBJECT_ID)
            ? !take_in_renames(db, arrivals, subjects, changes, error)
            : has_renames && !ls_changes_load_renames(changes, db, error))
        return false;
    bool done = store_and_refold(db, news, position, subjects, arrivals, changes, error) &&
                ls_changes_store(changes, db, error);
    for (const LsKind *const *kind = ls_kinds; done && *kind; kind++)
        done = !(*kind)->after_storing || (*kind)->after_storing(db, events, error);
    return done;
}

static bool write_batch(LsDb *db, LsMessage **messages, guint count, GError **error)
{
    g_autoptr(PGresult) ledger = begin_batch(db, messages, count, error);
    if (!ledger || !ls_schema_check_version(ls_db_int(ledger, 0, SCHEMA_VERSION), error) ||
        !ls_schema_check_folds(ls_db_int(ledger, 0, NEWEST_FOLD), error))
        return false;
    g_auto(GStrv) stored = ls_db_strings(ledger, 0, STORED_IDS);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **id = stored; *id; id++)
        g_hash_table_add(seen, *id);

    gint64 position = ls_db_int(ledger, 0, LAST_POSITION);
    g_autoptr(GPtrArray) news = g_ptr_array_new();
    g_autoptr(GPtrArray) repeats = g_ptr_array_new();
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        if (!g_hash_table_add(seen, (char *)messages[i]->event->id)) {
            g_ptr_array_add(repeats, messages[i]);
            continue;
        }
        g_ptr_array_add(news, messages[i]);
        /* A tombstone is in the ledger, but no part of any state. */
        if (!g_str_equal(messages[i]->event->event_type, ls_subject_forgotten.name))
            g_ptr_array_add(events, messages[i]->event);
    }
    bool forgets = events->len < news->len;
    bool may_erase = forgets || ls_db_bool(ledger, 0, HAS_TOMBSTONES);
    return append(db, news, position, events, ls_db_bool(ledger, 0, HAS_RENAMES), error) &&
           ls_webhook_queue_update(db, news, position, ls_db_bool(ledger, 0, HAS_WEBHOOKS), error) &&
           ls_forget_note_repeats(db, repeats, error) &&
           (!may_erase || ls_forget_sweep(db, position, forgets, error));
}

LsUuid ls_batch_message_id(const LsMessage *message)
{
    if (!message->event)
        return ls_uuid_derive("unreadable", ls_digest(message->bytes, message->length).text, NULL);
    LsUuid id;
    g_strlcpy(id.text, message->event->id, sizeof id.text);
    return id;
}

static bool add_dead_letter(LsDb *db, LsMessage *message, const char *reason, GError **error)
{
    /* Forgetting a link has to find even the messages about it that could not be read. */
    g_autofree char *subject_id = message->event ? g_strdup(message->event->subject_id)
                                                 : ls_link_id_find(message->bytes, message->length);
    g_autofree char *bytes = g_base64_encode(message->bytes, message->length);
    g_autofree char *subject = g_utf8_make_valid(message->subject, -1);
    g_autofree char *valid_reason = g_utf8_make_valid(reason, -1);
    g_autofree char *notice = ls_commit_notice(&message, 1);
    g_autoptr(PGresult) added =
        ls_db_run(db, "services/materializer/sql/add-dead-letter",
                  LS_PARAMS(ls_digest(message->bytes, message->length).text, valid_reason,
                            ls_batch_message_id(message).text, subject_id, subject,
                            ls_db_number((gint64)message->sequence).text, bytes, LS_COMMIT_CHANNEL, notice),
                  error);
    if (added && ls_db_bool(added, 0, 0)) {
        g_warning("message %" G_GUINT64_FORMAT " is a dead letter: %s", message->sequence, reason);
        ls_measure(LS_METRIC_DEAD_LETTERS, 1, NULL, NULL);
    }
    return added != NULL;
}

/* If PostgreSQL refuses the data, halving the batch finds the events to blame and stores the rest. */
static bool store_messages(LsDb *db, LsMessage **messages, guint count, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (count == 0 ||
        ls_db_end(db, ls_schema_begin_batch(db, &failure) && write_batch(db, messages, count, &failure),
                  &failure))
        return true;
    if (!g_error_matches(failure, LS_ERROR, LS_ERROR_INVALID)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (count == 1)
        return add_dead_letter(db, messages[0], failure->message, error);
    return store_messages(db, messages, count / 2, error) &&
           store_messages(db, messages + count / 2, count - count / 2, error);
}

bool ls_batch_store(LsDb *db, const GPtrArray *messages, GError **error)
{
    g_autoptr(GPtrArray) readable = g_ptr_array_sized_new(messages->len);
    for (guint i = 0; i < messages->len; i++) {
        LsMessage *message = messages->pdata[i];
        if (message->event)
            g_ptr_array_add(readable, message);
        else if (!add_dead_letter(db, message, message->fault->message, error))
            return false;
    }
    return store_messages(db, (LsMessage **)readable->pdata, readable->len, error);
}
