#include "import/gpx/import.h"

#include "commands/renew.h"
#include "common/json.h"
#include "import/gpx/read.h"
#include "subjects/place/events.h"

#include <sys/mman.h>

typedef struct {
    GMappedFile *file;
    const char *device;
    LsDb *db;
    LsOutbox *outbox;
    GPtrArray *batch;
    gint64 points, added;
    gint64 first, last;
} Import;

static bool send_batch(Import *import, GError **error)
{
    GPtrArray *batch = import->batch;
    if (!ls_renew_forgotten(import->db, batch, error))
        return false;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < batch->len; i++)
        g_ptr_array_add(ids, (char *)((LsEvent *)batch->pdata[i])->id);
    g_autofree char *list = ls_db_list(ids);
    g_autoptr(PGresult) rows = ls_db_run(import->db, "import/gpx/find-known", LS_PARAMS(list), error);
    if (!rows)
        return false;
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(known, (char *)ls_db_text(rows, row, 0));
    for (guint i = 0; i < batch->len; i++)
        if (g_hash_table_add(known, ids->pdata[i]))
            import->added += ls_outbox_add(import->outbox, ls_event_ref(batch->pdata[i]));
    g_ptr_array_set_size(batch, 0);
    /* Otherwise all of the file that has been read would count as our memory. */
    madvise(g_mapped_file_get_contents(import->file), g_mapped_file_get_length(import->file), MADV_DONTNEED);
    return ls_outbox_send(import->outbox, error);
}

static bool add_point(const LsFix *fix, double altitude, void *data, GError **error)
{
    Import *import = data;
    LsDraft draft = ls_outbox_draft(import->outbox, &ls_location_recorded, NULL);
    draft.source = LS_GPX_SOURCE;
    LsEvent *event = ls_location_event(draft, import->device, fix, altitude, error);
    if (!event)
        return false;
    g_ptr_array_add(import->batch, event);
    import->points++;
    import->first = MIN(import->first, fix->time);
    import->last = MAX(import->last, fix->time);
    return import->batch->len < LS_OUTBOX_BATCH || send_batch(import, error);
}

json_t *ls_gpx_import(GMappedFile *file, const char *device, LsDb *db, LsOutbox *outbox, GError **error)
{
    g_autoptr(GPtrArray) batch = ls_events_new();
    Import import = { file, device, db, outbox, batch, .first = G_MAXINT64, .last = G_MININT64 };
    LsGpxFaults faults;
    if (!ls_gpx_read(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), add_point, &import,
                     &faults, error) ||
        !send_batch(&import, error))
        return NULL;
    return json_pack("{s:I, s:I, s:I, s:o, s:o, s:o}", /* clang-format off */
        "points", (json_int_t)import.points,
        "new", (json_int_t)import.added,
        "skipped", (json_int_t)faults.skipped,
        "first_at", ls_json_from_time(import.first),
        "last_at", ls_json_from_time(import.last),
        "broken_line", faults.broken_line > 0 ? json_integer(faults.broken_line) : json_null()); /* clang-format on */
}
