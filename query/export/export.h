/* The library as a file, written a few entries at a time. */
#pragma once

#include "common/db.h"
#include "common/json.h"

#define LS_BOOK_MAX_ENTRIES 1000

typedef struct LsExport LsExport;

typedef struct {
    const char *name;
    const char *content_type;
    const char *extension;
    bool has_trash;
    bool has_text;
    bool links_only;     /* and no notes or files */
    bool is_book;        /* which has at least one entry, and at most LS_BOOK_MAX_ENTRIES */
    bool shares_entries; /* its records are entries, and have their visibility */

    /* An array of what write() takes, for some entries. Optional: without it, that is the entries. */
    json_t *(*load)(LsExport *export, const GPtrArray *subject_ids, GError **error);
    void (*begin)(LsExport *export); /* optional, as end() */
    void (*write)(LsExport *export, json_t *record);
    void (*end)(LsExport *export);
} LsExportFormat;

/* html, jsonl, csv, markdown, folder or epub */
const LsExportFormat *ls_export_format(const char *name, GError **error);

/* Returns false if nobody is reading any more. */
typedef bool (*LsExportSink)(const char *bytes, size_t length, void *data);

/* Whether @format can hold @count entries. */
bool ls_export_check_count(const LsExportFormat *format, guint count, GError **error);

/* @name is the title of a book of several entries. */
bool ls_export_write(LsDb *db, const LsExportFormat *format, const GPtrArray *subject_ids, const char *name,
                     LsExportSink sink, void *data, GError **error);
