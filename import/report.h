/* The account of an import: every entry is counted, and the first that went wrong are named. */
#pragma once

#include "import/entry.h"

typedef struct {
    const char *format; /* of the first entry */
    guint counts[LS_ENTRY_OUTCOMES];
    guint articles;
    guint warned;
    guint kept_private; /* for want of keep_visibility */
    guint shared;
    double progress;
    json_t *skips;
    json_t *warnings;
    json_t *left_out;
    json_t *searches; /* the names of those that it saved */
} LsImportReport;

LsImportReport ls_import_report_init(void);
void ls_import_report_clear(LsImportReport *report);

void ls_import_report_add(LsImportReport *report, const LsImportEntry *entry);

void ls_import_report_leave_out(LsImportReport *report, const char *kind, const char *name);

/* {"new", "merged", "unchanged", "skipped"} */
json_t *ls_import_report_counts(const LsImportReport *report);

/* Adds to the counts "entries", their sum, "format" and "left_out". */
json_t *ls_import_report_summary(const LsImportReport *report);

/* The entry as it was read, and what became of it. */
json_t *ls_import_entry_json(const LsImportEntry *entry);
