/* Formats that are a list of records: the objects of a JSON file, or the lines of a CSV file keyed by its
 * header in lower case. */
#pragma once

#include "services/ingest/import/read/source.h"

typedef struct {
    const char *name;
    const char *keys[4]; /* that tell it from the formats listed after it */
    void (*read)(json_t *record, LsImportRow *row, const LsSource *source);
} LsRecordFormat;

extern const LsRecordFormat ls_format_instapaper, ls_format_lifestream, ls_format_omnivore,
    ls_format_pinboard, ls_format_plain_csv, ls_format_plain_json, ls_format_pocket_csv, ls_format_raindrop,
    ls_format_readwise, ls_format_wallabag, ls_format_wallabag_1;

/* The first of @formats, which end with NULL, whose keys @record has. */
const LsRecordFormat *ls_record_format(const LsRecordFormat *const *formats, const json_t *record);

/* As ls_import_text() gives it. A number is text too. */
char *ls_record_text(const json_t *record, const char *key);

/* The same, as ls_import_name() gives it. */
char *ls_record_name(const json_t *record, const char *key);

/* Whether the value is @word, in any letter case. */
bool ls_record_is(const json_t *record, const char *key, const char *word);

/* True for true, 1, "1", "true" and "yes". */
bool ls_record_flag(const json_t *record, const char *key);

void ls_record_date(const json_t *record, const char *key, LsImportRow *row);

/* Adds an array of names, or of objects with a name; a list in a string, as JSON or Python writes it; or a
 * string that is split at @separators. */
void ls_record_names(const json_t *record, const char *key, const char *separators, GPtrArray *names);

/* The static spelling of the visibility @name, or NULL if it is private or unknown. */
const char *ls_import_visibility(const char *name);
