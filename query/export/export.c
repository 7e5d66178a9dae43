#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "files/store.h"
#include "query/entry.h"
#include "query/export/format.h"

#include <string.h>

#define CARDS_AT_ONCE 1000
/* Each may take a megabyte, several times over. */
#define TEXTS_AT_ONCE 50

static const LsExportFormat *const formats[] = { &ls_export_jsonl,    &ls_export_html,   &ls_export_csv,
                                                 &ls_export_markdown, &ls_export_folder, &ls_export_epub };

const LsExportFormat *ls_export_format(const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i]->name, name))
            return formats[i];
    ls_fail(error, LS_ERROR_INVALID, "format: must be jsonl, html, csv, markdown, folder or epub");
    return NULL;
}

gint64 ls_export_time(const json_t *record, const char *key)
{
    return ls_json_time(record, key) / G_USEC_PER_SEC;
}

const char *ls_export_title(const json_t *entry)
{
    const char *title = ls_export_text(entry, "title");
    return ls_is_blank(title) ? ls_export_text(entry, "url") : title;
}

static bool is_shared_in_part(const json_t *entry)
{
    const json_t *members = json_object_get(entry, "members");
    for (size_t i = 0; i < json_array_size(members); i++)
        if (!json_equal(json_object_get(json_array_get(members, i), "visibility"),
                        json_object_get(entry, "visibility")))
            return true;
    return false;
}

/* An import takes all of a row for the user's own. So a row that says it is shared must hold nothing that
 * visitors do not see now: nothing of a private member, and nothing that awaits approval. */
static bool write_for_import(LsExport *export, const LsExportFormat *format, json_t *entry, GError **error)
{
    const json_t *members = json_object_get(entry, "members");
    if (is_shared_in_part(entry)) {
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(members); i++)
            g_ptr_array_add(ids, (char *)ls_json_text(json_array_get(members, i), "subject_id"));
        g_autoptr(json_t) links = ls_entries_load(export->db, ids, LS_DETAIL_ALONE, error);
        for (size_t i = 0; i < json_array_size(links); i++)
            write_for_import(export, format, json_array_get(links, i), NULL);
        return links != NULL;
    }
    if (ls_json_flag(entry, "needs_approval"))
        json_object_set_new(entry, "visibility", json_string("private"));
    format->write(export, entry);
    return true;
}

static bool write_some(LsExport *export, const LsExportFormat *format, const GPtrArray *ids, GError **error)
{
    LsDetail detail = format->has_text ? LS_DETAIL_FULL : LS_DETAIL_CARD;
    g_autoptr(json_t) records =
        format->load ? format->load(export, ids, error) : ls_entries_load(export->db, ids, detail, error);
    if (!records)
        return false;
    for (size_t i = 0; i < json_array_size(records); i++) {
        if (!format->shares_entries)
            format->write(export, json_array_get(records, i));
        else if (!write_for_import(export, format, json_array_get(records, i), error))
            return false;
    }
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

void ls_export_flush(LsExport *export)
{
    if (!export->failure && !export->sink(export->out->str, export->out->len, export->data))
        ls_fail(&export->failure, LS_ERROR_TRANSIENT, "the client stopped reading");
    g_string_truncate(export->out, 0);
}

GBytes *ls_export_read_file(LsExport *export, const char *sha256)
{
    if (export->failure)
        return NULL;
    GBytes *bytes = ls_files_read(sha256, &export->failure);
    if (g_error_matches(export->failure, LS_ERROR, LS_ERROR_NOT_FOUND))
        g_clear_error(&export->failure);
    return bytes;
}

bool ls_export_check_count(const LsExportFormat *format, guint count, GError **error)
{
    if (format->is_book && count == 0)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "the search finds nothing to make a book of");
    return !format->is_book || count <= LS_BOOK_MAX_ENTRIES ||
           ls_fail(error, LS_ERROR_INVALID,
                   "a book takes up to %d links, and this would have %u: narrow the search",
                   LS_BOOK_MAX_ENTRIES, count);
}

bool ls_export_write(LsDb *db, const LsExportFormat *format, const GPtrArray *subject_ids, const char *name,
                     LsExportSink sink, void *data, GError **error)
{
    guint at_once = batch_size(db, format, error);
    if (at_once == 0)
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    LsExport export = { db, out, name, .sink = sink, .data = data };
    if (format->begin)
        format->begin(&export);
    for (guint i = 0; !export.failure && i < subject_ids->len; i++) {
        g_ptr_array_add(some, subject_ids->pdata[i]);
        if (some->len < at_once && i + 1 < subject_ids->len)
            continue;
        write_some(&export, format, some, &export.failure);
        ls_export_flush(&export);
        g_ptr_array_set_size(some, 0);
    }
    if (format->end)
        format->end(&export);
    ls_export_flush(&export);
    if (export.failure)
        g_propagate_error(error, export.failure);
    return !export.failure;
}
