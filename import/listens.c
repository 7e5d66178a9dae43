#include "import/listens.h"

#include "commands/renew.h"
#include "common/json.h"
#include "import/read/listens.h"
#include "subjects/listen/listenbrainz.h"

#define SKIPS_LISTED 20

typedef struct {
    LsDb *db;
    LsOutbox *outbox;
    bool dry_run;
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
    if (import->dry_run)
        return true;
    if (!ls_renew_forgotten(import->db, fresh, error))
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
    g_autoptr(LsEvent) event =
        ls_listenbrainz_event(listen->record, ls_outbox_draft(import->outbox, NULL, NULL), &problem);
    if (!event)
        return skip(import, listen, problem->message);
    if (!g_hash_table_add(import->seen, g_strdup(event->id))) {
        import->repeats++;
        return true;
    }
    import->first_at = MIN(import->first_at, event->occurred_at);
    import->last_at = MAX(import->last_at, event->occurred_at);
    g_ptr_array_add(import->batch, g_steal_pointer(&event));
    return import->batch->len < LS_OUTBOX_BATCH || send_batch(import, error);
}

json_t *ls_listens_import(GMappedFile *file, bool dry_run, LsDb *db, LsOutbox *outbox, GError **error)
{
    g_autoptr(GPtrArray) batch = ls_events_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) skips = json_array();
    Import import = {
        db, outbox, dry_run, batch, seen, .skips = skips, .first_at = G_MAXINT64, .last_at = LS_TIME_NONE
    };
    if (!ls_listens_read(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), take_listen,
                         &import, error) ||
        !send_batch(&import, error))
        return NULL;
    return json_pack("{s:I, s:I, s:I, s:O, s:o, s:o, s:b}", /* clang-format off */
        "new", import.added,
        "repeats", import.repeats,
        "skipped", import.skipped,
        "skips", skips,
        "first_at", ls_json_from_time(import.last_at == LS_TIME_NONE ? LS_TIME_NONE : import.first_at),
        "last_at", ls_json_from_time(import.last_at),
        "dry_run", dry_run); /* clang-format on */
}
