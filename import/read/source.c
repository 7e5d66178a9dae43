#include "import/read/source.h"

#include "common/error.h"

#include <string.h>

#define HEAD_BYTES ((size_t)64 * 1024)
#define MAX_NAMED 100 /* of one kind */

static bool is_utf8(const char *text)
{
    return !text || g_utf8_validate(text, -1, NULL);
}

static bool are_utf8(const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++)
        if (!is_utf8(names->pdata[i]))
            return false;
    return true;
}

static guint line_of(LsSource *source, const char *at)
{
    for (; source->counted < at; source->counted++)
        source->line += *source->counted == '\n';
    return source->line;
}

static bool add_proof(LsImportRow *row, void *proofs)
{
    *(guint *)proofs |= row->date_proves;
    ls_import_row_free(row);
    return true;
}

/* The date that settles the order may be the last, so the text is read through once more to find it. */
static LsDateOrder date_order_of(LsSource *source)
{
    if (source->dates_surveyed)
        return source->date_order;
    guint proofs = 0;
    LsSource survey = { .text = source->text,
                        .handle = add_proof,
                        .data = &proofs,
                        .counted = source->text.start,
                        .dates_surveyed = true };
    source->read(&survey);
    source->dates_surveyed = true;
    source->date_order = proofs == (LS_DAY_FIRST | LS_MONTH_FIRST) ? LS_ORDER_UNKNOWN : (LsDateOrder)proofs;
    return source->date_order;
}

void ls_source_leave_out(LsSource *source, const char *kind, const char *name)
{
    if (!source->named || !name)
        return;
    if (!json_object_get(source->named, kind))
        json_object_set_new(source->named, kind, json_object());
    json_t *named = json_object_get(source->named, kind);
    if (json_object_size(named) == MAX_NAMED || json_object_get(named, name))
        return;
    json_object_set_new_nocheck(named, name, json_true());
    if (!source->left_out)
        source->left_out = json_object();
    if (!json_object_get(source->left_out, kind))
        json_object_set_new(source->left_out, kind, json_array());
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *shown = ls_import_name(valid);
    json_array_append_new(json_object_get(source->left_out, kind), json_string(shown ? shown : ""));
}

char *ls_source_attachment(const LsSource *source, const char *path, LsImportRow *row)
{
    if (!source->archive)
        return NULL;
    const char *slash = strrchr(source->file, '/');
    g_autofree char *name =
        g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - source->file) : 0, source->file, path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ls_archive_read(source->archive, name, &error);
    if (!bytes && error->code != LS_ERROR_NOT_FOUND)
        ls_import_warn(row, "%s was left out: %s", name, error->message);
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return NULL;
    return g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

bool ls_source_emit(LsSource *source, LsImportRow *row, const char *at)
{
    if (row->open_date)
        ls_import_settle_date(row, date_order_of(source));
    row->left_out = g_steal_pointer(&source->left_out);
    row->searches = g_steal_pointer(&source->searches);
    /* Repairing the text would hide a wrong encoding, and a second import could not put it right. */
    if (!is_utf8(row->url) || !is_utf8(row->title) || !is_utf8(row->note) || !is_utf8(row->description) ||
        !is_utf8(row->text) || !are_utf8(row->tags) || !are_utf8(row->folders))
        ls_import_refuse(row, LS_IMPORT_NOT_UTF8);
    if (!row->url && row->kind == LS_ENTRY_LINK)
        ls_import_refuse(row, "it has no URL");
    row->file = g_strdup(source->file);
    row->format = source->format;
    row->line = line_of(source, at);
    row->progress = (source->file_index + (double)(at - source->text.start) / (double)source->text.length) /
                    (source->archive ? ls_archive_names(source->archive)->len : 1);
    if (source->stopped)
        ls_import_row_free(row);
    else
        source->stopped = !source->handle(row, source->data);
    return !source->stopped;
}

bool ls_source_refuse(LsSource *source, const char *reason, const char *at)
{
    LsImportRow *row = ls_import_row_new();
    ls_import_refuse(row, reason);
    return ls_source_emit(source, row, at);
}

bool ls_source_fits(LsSource *source, LsSpan item)
{
    if (item.length <= LS_IMPORT_MAX_ITEM_BYTES)
        return true;
    g_autofree char *reason = g_strdup_printf("larger than %zu MiB", LS_IMPORT_MAX_ITEM_BYTES >> 20);
    ls_source_refuse(source, reason, item.start);
    return false;
}

LsSpan ls_line_at(const char *at, const char *end)
{
    const char *stop = at;
    while (stop < end && *stop != '\n' && *stop != '\r')
        stop++;
    return ls_span_between(at, stop + (stop < end));
}

LsSpan ls_source_head(const LsSource *source)
{
    return (LsSpan){ source->text.start, MIN(source->text.length, HEAD_BYTES) };
}
