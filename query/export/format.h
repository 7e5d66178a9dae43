/* What the formats share. */
#pragma once

#include "query/export/export.h"

struct LsExport {
    LsDb *db;
    GString *out;
    void *state; /* the format's, until end() */
};

extern const LsExportFormat ls_export_csv, ls_export_html, ls_export_jsonl, ls_export_markdown;

/* "" if there is none. */
static inline const char *ls_export_text(const json_t *record, const char *key)
{
    const char *text = ls_json_text(record, key);
    return text ? text : "";
}

/* Unix seconds. */
gint64 ls_export_time(const json_t *record, const char *key);
