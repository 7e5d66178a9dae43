#include "import/listens.h"

#include "common/error.h"
#include "common/json.h"
#include "import/log.h"
#include "import/read/listens.h"
#include "subjects/import/events.h"
#include "subjects/listen/listenbrainz.h"

#define SKIPS_LISTED 20

typedef struct {
    LsDb *db;
    LsOutbox *outbox;
    const char *name;
    bool dry_run;
    const char *id; /* once it has written something */
    gint64 last_withdrawal;
    GPtrArray *batch;
    GHashTable *seen; /* for repeats within the file, which the ledger may not have yet */
    json_int_t added, repeats, skipped;
    json_t *skips;
    gint64 first_at, last_at;
} Import;

static PGresult *find_stored(LsDb *db, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        g_ptr_array_add(tracks, (char *)event->subject_id);
        g_ptr_array_add(times, ls_db_time_text(event->occurred_at));
    }
    g_autofree char *track_array = ls_db_list(tracks);
    g_autofree char *time_array = ls_db_list(times);
    return ls_db_run(db, "import/sql/find-listens", LS_PARAMS(track_array, time_array), error);
}

static bool start(Import *import, GError **error)
{
    import->id = ls_outbox_draft(import->outbox, NULL, NULL).correlation_id;
    return ls_import_log_add(import->outbox, &ls_import_started, import->id,
                             json_pack("{s:s*, s:s}", "name", import->name, "format", LS_LISTENS_FORMAT),
                             error);
}

static bool finish(Import *import, GError **error)
{
    return !import->id || (ls_import_log_add(import->outbox, &ls_import_finished, import->id,
                                             json_pack("{s:I, s:I, s:I}", "new", import->added, "unchanged",
                                                       import->repeats, "skipped", import->skipped),
                                             error) &&
                           ls_outbox_send(import->outbox, error));
}

static bool send_batch(Import *import, GError **error)
{
    g_autoptr(PGresult) stored = find_stored(import->db, import->batch, error);
    if (!stored)
        return false;
    g_autoptr(GPtrArray) fresh = ls_events_new();
    for (guint i = 0; i < import->batch->len; i++)
        if (!ls_db_bool(stored, (int)i, 0))
            g_ptr_array_add(fresh, ls_event_ref(import->batch->pdata[i]));
    import->added += fresh->len;
    import->repeats += import->batch->len - fresh->len;
    g_ptr_array_set_size(import->batch, 0);
    if (import->dry_run || fresh->len == 0)
        return true;
    if (!import->id && !start(import, error))
        return false;
    for (guint i = 0; i < fresh->len; i++)
        ls_outbox_add(import->outbox, ls_event_ref(fresh->pdata[i]));
    return ls_outbox_send(import->outbox, error);
}

static bool skip(Import *import, const LsExportedListen *listen, const char *reason)
{
    g_autofree char *valid = g_utf8_make_valid(reason, -1);
    if (import->skipped++ < SKIPS_LISTED)
        json_array_append_new(import->skips, json_pack("{s:s?, s:I, s:s}", "file", listen->file, "number",
                                                       (json_int_t)listen->number, "reason", valid));
    return true;
}

static bool take_listen(const LsExportedListen *listen, void *data, GError **error)
{
    Import *import = data;
    if (!listen->record)
        return skip(import, listen, listen->problem);
    g_autoptr(GError) problem = NULL;
    LsDraft draft = ls_outbox_draft(import->outbox, NULL, NULL);
    draft.received_at = ls_time_stamp();
    draft.received_at = MAX(draft.received_at, import->last_withdrawal + 1);
    g_autoptr(LsEvent) event = ls_listenbrainz_event(listen->record, draft, draft.correlation_id, &problem);
    if (!event)
        return skip(import, listen, problem->message);
    if (!g_hash_table_add(import->seen, g_strdup(event->id))) {
        import->repeats++;
        return true;
    }
    import->first_at = MIN(import->first_at, event->occurred_at);
    import->last_at = MAX(import->last_at, event->occurred_at);
    g_ptr_array_add(import->batch, g_steal_pointer(&event));
    if (import->batch->len < LS_OUTBOX_BATCH)
        return true;
    if (!send_batch(import, error))
        return false;
    if (!import->id || !ls_import_is_withdrawn(import->db, import->id))
        return true;
    return finish(import, error) &&
           ls_fail(error, LS_ERROR_CONFLICT, "the import was stopped before the end of the file");
}

json_t *ls_listens_import(GMappedFile *file, const char *name, bool dry_run, LsDb *db, LsOutbox *outbox,
                          GError **error)
{
    g_autoptr(PGresult) withdrawal =
        ls_db_run(db, "subjects/listen/sql/last-withdrawal", LS_NO_PARAMS, error);
    if (!withdrawal)
        return NULL;
    g_autoptr(GPtrArray) batch = ls_events_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) skips = json_array();
    Import import = { db,
                      outbox,
                      name,
                      dry_run,
                      NULL,
                      ls_db_time(withdrawal, 0, 0),
                      batch,
                      seen,
                      .skips = skips,
                      .first_at = G_MAXINT64,
                      .last_at = LS_TIME_NONE };
    if (!ls_listens_read(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), take_listen,
                         &import, error) ||
        !send_batch(&import, error) || !finish(&import, error))
        return NULL;
    return json_pack("{s:I, s:I, s:I, s:O, s:o, s:o, s:s?, s:b}", /* clang-format off */
        "new", import.added,
        "repeats", import.repeats,
        "skipped", import.skipped,
        "skips", skips,
        "first_at", ls_json_from_time(import.last_at == LS_TIME_NONE ? LS_TIME_NONE : import.first_at),
        "last_at", ls_json_from_time(import.last_at),
        "correlation_id", import.id,
        "dry_run", dry_run); /* clang-format on */
}

/* Its id follows from the listen's, so two undos at once store it once. */
static LsEvent *make_withdrawal(const LsOutbox *outbox, const PGresult *rows, int row, GError **error)
{
    LsUuid id = ls_uuid_derive("withdrawn", ls_db_text(rows, row, 0), NULL);
    gint64 occurred_at = ls_db_time(rows, row, 1);
    gint64 now = ls_time_stamp();
    LsDraft draft = ls_outbox_draft(outbox, &ls_listen_withdrawn, NULL);
    draft.id = id.text;
    draft.occurred_at = &occurred_at;
    draft.received_at = MAX(now, ls_db_time(rows, row, 2) + 1);
    Ls__ListenRecorded listen = LS__LISTEN_RECORDED__INIT;
    listen.artist = (char *)ls_db_text(rows, row, 3);
    listen.track = (char *)ls_db_text(rows, row, 4);
    return ls_event_new(&draft, &listen.base, error);
}

json_t *ls_listens_withdraw(LsDb *db, LsOutbox *outbox, const char *import_id, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "subjects/listen/sql/select-for-undo", LS_PARAMS(import_id), error);
    for (int row = 0; row < PQntuples(rows); row++)
        if (!ls_outbox_add(outbox, make_withdrawal(outbox, rows, row, error)) ||
            ((row + 1) % LS_OUTBOX_BATCH == 0 && !ls_outbox_send(outbox, error)))
            return NULL;
    return rows && ls_outbox_send(outbox, error)
               ? json_pack("{s:i, s:i, s:i}", "links", 0, "annotations", 0, "listens", PQntuples(rows))
               : NULL;
}
