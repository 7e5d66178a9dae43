#include "services/materializer/reconcile.h"

#include "common/error.h"
#include "common/id.h"
#include "common/json.h"
#include "common/ledger.h"
#include "common/metrics.h"
#include "services/materializer/batch.h"
#include "services/materializer/forget.h"
#include "services/materializer/schema.h"

#include <stdlib.h>
#include <string.h>

#define UUID_BYTES 16
/* Events may be a megabyte each. */
#define REPUBLISH_BATCH 100
#define WAITS_COLUMN 3

typedef struct {
    LsDb *db;
    LsStream *stream;
    LsScan *scan;
    GArray *ids; /* of the messages seen, 16 bytes each */
    guint stored;
    guint published;
    guint erased;
} Pass;

static int compare_ids(const void *left, const void *right)
{
    return memcmp(left, right, UUID_BYTES);
}

/* Sequence numbers can be used again, so the message is looked at once more just before it goes. */
static bool erase(Pass *pass, const LsMessage *message, GError **error)
{
    g_autoptr(json_t) request = json_pack("{s:I}", "seq", (json_int_t)message->sequence);
    g_autoptr(json_t) found = ls_stream_call(pass->stream, "STREAM.MSG.GET", NULL, request, error);
    g_autofree char *expected = g_base64_encode(message->bytes, message->length);
    if (!found)
        return false;
    if (g_strcmp0(ls_json_text(json_object_get(found, "message"), "data"), expected) != 0)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the stream changed while it was being read");
    g_autoptr(json_t) done = ls_stream_call(pass->stream, "STREAM.MSG.DELETE", NULL, request, error);
    pass->erased++;
    return done != NULL;
}

static bool note_repeats(LsDb *db, const GPtrArray *known, GError **error)
{
    return known->len == 0 ||
           ls_db_end(db, ls_schema_begin_writing(db, error) && ls_forget_note_repeats(db, known, error),
                     error);
}

static bool take_in(Pass *pass, const GPtrArray *messages, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < messages->len; i++) {
        guint8 bytes[UUID_BYTES];
        g_ptr_array_add(ids, g_strdup(ls_batch_message_id(messages->pdata[i]).text));
        ls_uuid_parse(ids->pdata[i], bytes);
        g_array_append_vals(pass->ids, bytes, 1);
    }
    g_autofree LsArrival *arrivals = ls_ledger_arrivals(pass->db, ids, error);
    if (!arrivals)
        return false;

    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < messages->len; i++) {
        if (arrivals[i] == LS_ARRIVAL_UNKNOWN)
            g_ptr_array_add(missing, messages->pdata[i]);
        else if (arrivals[i] == LS_ARRIVAL_STORED && ((LsMessage *)messages->pdata[i])->event)
            g_ptr_array_add(known, messages->pdata[i]);
        else if (arrivals[i] == LS_ARRIVAL_FORGOTTEN && !erase(pass, messages->pdata[i], error))
            return false;
    }
    pass->stored += missing->len;
    return note_repeats(pass->db, known, error) && ls_batch_store(pass->db, missing, error);
}

/* Leaves in @end, apart from its position, a point up to which the ledger has everything. */
static bool read_stream(Pass *pass, gint64 from, LsMark *end, GError **error)
{
    if (!ls_checkpoint_find_end(pass->stream, end, error))
        return false;
    if (from > end->sequence)
        return true;
    if (!ls_scan_seek(pass->scan, (guint64)from, error))
        return false;
    guint erased_before = pass->erased;
    for (;;) {
        g_autoptr(GPtrArray) messages = ls_scan_next(pass->scan, error);
        if (!messages || !take_in(pass, messages, error))
            return false;
        if (messages->len == 0)
            break;
    }
    end->gaps += pass->erased - erased_before;
    return true;
}

/* Empties @events. */
static bool put_back(Pass *pass, GPtrArray *events, bool as_news, GError **error)
{
    bool published = ls_stream_recover_all(pass->stream, events, as_news, error);
    pass->published += events->len;
    g_ptr_array_set_size(events, 0);
    return published;
}

static bool republish(Pass *pass, GPtrArray *positions, GError **error)
{
    g_autofree char *array = ls_db_list(positions);
    g_ptr_array_set_size(positions, 0);
    g_autoptr(PGresult) rows =
        ls_db_run(pass->db, "services/materializer/sql/events-at", LS_PARAMS(array), error);
    if (!rows)
        return false;
    g_autoptr(GPtrArray) run = ls_events_new();
    bool run_is_news = false;
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autoptr(LsEvent) event = ls_ledger_event(rows, row, NULL);
        if (!event)
            continue;
        /* A ledger that is later refilled would not queue it for its webhook otherwise. */
        bool is_news = ls_db_bool(rows, row, WAITS_COLUMN);
        if (is_news != run_is_news && !put_back(pass, run, run_is_news, error))
            return false;
        run_is_news = is_news;
        g_ptr_array_add(run, g_steal_pointer(&event));
    }
    return put_back(pass, run, run_is_news, error);
}

static bool read_ledger(Pass *pass, const LsLook *look, bool revocations, GError **error)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    for (gint64 position = look->mark.position;;) {
        g_autoptr(PGresult) rows =
            ls_db_run(pass->db, "services/materializer/sql/ledger-ids",
                      LS_PARAMS(ls_db_number(position).text, ls_db_number(look->end.position).text,
                                ls_db_number(look->mark.sequence).text, ls_db_flag(revocations)),
                      error);
        if (!rows || PQntuples(rows) == 0)
            return rows && republish(pass, missing, error);
        for (int row = 0; row < PQntuples(rows); row++) {
            guint8 id[UUID_BYTES];
            position = ls_db_int(rows, row, 0);
            ls_uuid_parse(ls_db_text(rows, row, 1), id);
            if (!g_array_binary_search(pass->ids, id, compare_ids, NULL))
                g_ptr_array_add(missing, g_strdup(ls_db_number(position).text));
            if (missing->len == REPUBLISH_BATCH && !republish(pass, missing, error))
                return false;
        }
    }
}

bool ls_reconcile(LsDb *db, LsStream *stream, LsScan *scan, const LsLook *look, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, UUID_BYTES);
    Pass pass = { db, stream, scan, ids };
    LsMark mark = { .position = look->end.position };
    gint64 from =
        look->reread_from > 0 ? MIN(look->reread_from, look->mark.sequence + 1) : look->mark.sequence + 1;
    if (!read_stream(&pass, from, &mark, error))
        return false;
    /* Revocations go first, so that a half-filled stream never shows a revoked token as good. */
    g_array_sort(ids, compare_ids);
    if (!read_ledger(&pass, look, true, error) || !read_ledger(&pass, look, false, error))
        return false;
    /* This puts the mark past what we have just published. */
    if (pass.published > 0 && !read_stream(&pass, mark.sequence + 1, &mark, error))
        return false;
    if (look->reconnects != ls_stream_reconnects(stream))
        return ls_fail(error, LS_ERROR_TRANSIENT, "NATS has reconnected");

    ls_measure(LS_METRIC_RECONCILED, pass.stored, "stored", NULL);
    ls_measure(LS_METRIC_RECONCILED, pass.published, "published", NULL);
    ls_measure(LS_METRIC_RECONCILED, pass.erased, "erased", NULL);
    if (pass.stored + pass.published + pass.erased > 0)
        g_message(
            "compared the two copies: %u messages into the ledger, %u events back into the stream, %u erased",
            pass.stored, pass.published, pass.erased);
    return ls_checkpoint_store(db, look, &mark, error);
}
