/* What the formats share. */
#pragma once

#include "query/export/export.h"
#include "query/export/files.h"

struct LsExport {
    LsDb *db;
    GString *out;
    const char *name;
    void *state; /* the format's, until end() */

    LsExportSink sink;
    void *data;
    GError *failure; /* the first, after which nothing is sent */
};

extern const LsExportFormat ls_export_csv, ls_export_epub, ls_export_folder, ls_export_html, ls_export_jsonl,
    ls_export_markdown;

/* Sends .out. A format calls it only if one entry can be very long. */
void ls_export_flush(LsExport *export);

/* NULL if the file has gone missing, which costs only that file, or if the store fails the export. */
GBytes *ls_export_read_file(LsExport *export, const char *sha256);

/* The entry's title, or else its address. */
const char *ls_export_title(const json_t *entry);

/* "" if there is none. */
static inline const char *ls_export_text(const json_t *record, const char *key)
{
    const char *text = ls_json_text(record, key);
    return text ? text : "";
}

/* Unix seconds. */
gint64 ls_export_time(const json_t *record, const char *key);
