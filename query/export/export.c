#include "common/clock.h"
#include "common/error.h"
#include "query/entry.h"
#include "query/export/format.h"

#define CARDS_AT_ONCE 1000
/* Each may take a megabyte, several times over. */
#define TEXTS_AT_ONCE 50

static const LsExportFormat *const formats[] = { &ls_export_jsonl, &ls_export_html, &ls_export_csv,
                                                 &ls_export_markdown };

const LsExportFormat *ls_export_format(const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i]->name, name))
            return formats[i];
    ls_fail(error, LS_ERROR_INVALID, "format: must be jsonl, html, csv or markdown");
    return NULL;
}

gint64 ls_export_time(const json_t *record, const char *key)
{
    gint64 time = 0;
    ls_time_parse(ls_export_text(record, key), &time, NULL);
    return time / G_USEC_PER_SEC;
}

GPtrArray *ls_export_everything(LsDb *db, const LsExportFormat *format, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/export/sql/every-entry", LS_PARAMS(format->has_trash ? "t" : "f"), error);
    if (!rows)
        return NULL;
    GPtrArray *ids = g_ptr_array_new_full((guint)PQntuples(rows), g_free);
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(rows, row, 0)));
    return ids;
}

/* A record is an entry with members, or one link. */
static void index_record(json_t *record, GHashTable *lists, GPtrArray *link_ids)
{
    json_t *list = json_array();
    json_object_set_new(record, "annotations", list);
    const json_t *members = json_object_get(record, "members");
    for (size_t i = 0; i < MAX(json_array_size(members), 1); i++) {
        char *id = (char *)ls_json_text(members ? json_array_get(members, i) : record, "subject_id");
        g_hash_table_insert(lists, id, list);
        g_ptr_array_add(link_ids, id);
    }
}

static bool add_annotations(LsDb *db, const json_t *records, GError **error)
{
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) link_ids = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(records); i++)
        index_record(json_array_get(records, i), lists, link_ids);
    g_autofree char *ids = ls_db_list(link_ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/export/sql/annotations", LS_PARAMS(ids), error);
    for (int row = 0; rows && row < PQntuples(rows); row++) {
        json_t *annotation = ls_db_row_json(rows, row);
        json_object_del(annotation, "link_subject_id");
        json_array_append_new(g_hash_table_lookup(lists, ls_db_text(rows, row, 0)), annotation);
    }
    return rows != NULL;
}

static bool write_some(LsDb *db, const LsExportFormat *format, const GPtrArray *ids, LsExport *export,
                       GError **error)
{
    g_autoptr(json_t) records =
        format->load ? format->load(db, ids, error)
                     : ls_entries_load(db, ids, format->has_text ? LS_DETAIL_FULL : LS_DETAIL_CARD, error);
    if (!records || (format->has_text && !add_annotations(db, records, error)))
        return false;
    for (size_t i = 0; i < json_array_size(records); i++)
        format->write(export, json_array_get(records, i));
    return true;
}

static bool flush(GString *out, LsExportSink sink, void *data, GError **error)
{
    bool taken = sink(out->str, out->len, data);
    g_string_truncate(out, 0);
    return taken || ls_fail(error, LS_ERROR_TRANSIENT, "the client stopped reading");
}

bool ls_export_write(LsDb *db, const LsExportFormat *format, const GPtrArray *subject_ids, LsExportSink sink,
                     void *data, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    LsExport export = { out };
    if (format->begin)
        format->begin(&export);
    bool going = true;
    for (guint i = 0; going && i < subject_ids->len; i++) {
        g_ptr_array_add(some, subject_ids->pdata[i]);
        if (some->len < (format->has_text ? TEXTS_AT_ONCE : CARDS_AT_ONCE) && i + 1 < subject_ids->len)
            continue;
        going = write_some(db, format, some, &export, error) && flush(out, sink, data, error);
        g_ptr_array_set_size(some, 0);
    }
    if (format->end)
        format->end(&export);
    return going && flush(out, sink, data, error);
}
