/* The one path from an export's rows into the library. */
#pragma once

#include "import/entry.h"

typedef struct {
    /* After each batch, with its entries and the counts so far, which it takes. */
    void (*batch_done)(const GPtrArray *entries, json_t *progress, void *data);
    void *data;
} LsImportWatcher;

/* Blocks until the stream has all of it, and returns the report. After an error, importing the same file
 * again adds what is missing. */
json_t *ls_import_run(GMappedFile *file, const LsImportOptions *options, LsDb *db, LsOutbox *outbox,
                      LsImportWatcher watcher, GError **error);
