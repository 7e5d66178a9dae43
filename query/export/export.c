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

static bool write_some(LsExport *export, const LsExportFormat *format, const GPtrArray *ids, GError **error)
{
    LsDetail detail = format->has_text ? LS_DETAIL_FULL : LS_DETAIL_CARD;
    g_autoptr(json_t) records =
        format->load ? format->load(export, ids, error) : ls_entries_load(export->db, ids, detail, error);
    if (!records)
        return false;
    for (size_t i = 0; i < json_array_size(records); i++)
        format->write(export, json_array_get(records, i));
    return true;
}

/* 0 on failure. */
static guint batch_size(LsDb *db, const LsExportFormat *format, GError **error)
{
    if (format->has_text)
        return TEXTS_AT_ONCE;
    g_autoptr(PGresult) row = ls_db_run(db, "query/export/sql/has-long-cards", LS_NO_PARAMS, error);
    if (!row)
        return 0;
    return ls_db_bool(row, 0, 0) ? TEXTS_AT_ONCE : CARDS_AT_ONCE;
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
    guint at_once = batch_size(db, format, error);
    if (at_once == 0)
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    LsExport export = { db, out };
    if (format->begin)
        format->begin(&export);
    bool going = true;
    for (guint i = 0; going && i < subject_ids->len; i++) {
        g_ptr_array_add(some, subject_ids->pdata[i]);
        if (some->len < at_once && i + 1 < subject_ids->len)
            continue;
        going = write_some(&export, format, some, error) && flush(out, sink, data, error);
        g_ptr_array_set_size(some, 0);
    }
    if (format->end)
        format->end(&export);
    return going && flush(out, sink, data, error);
}
