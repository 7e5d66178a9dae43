#include "services/ingest/import/read/source.h"

#include <string.h>

#define HEAD_BYTES ((size_t)64 * 1024)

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

bool ls_source_emit(LsSource *source, LsImportRow *row, const char *at)
{
    /* Repairing the text would hide a wrong encoding, and a second import could not put it right. */
    if (!is_utf8(row->url) || !is_utf8(row->title) || !is_utf8(row->note) || !is_utf8(row->description) ||
        !are_utf8(row->tags) || !are_utf8(row->folders))
        ls_import_refuse(row, LS_IMPORT_NOT_UTF8);
    if (!row->url)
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
