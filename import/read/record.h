/* Formats that are a list of records: the objects of a JSON file, or the lines of a CSV file keyed by its
 * header in lower case. */
#pragma once

#include "import/read/source.h"

#define LS_KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
    const char *name;
    const char *keys[4]; /* that tell it from the formats listed after it */
    void (*read)(json_t *record, LsImportRow *row, const LsSource *source);
    const char *const *uses; /* the keys that it reads, besides those that it takes out of the record */
    bool uses_all;
    bool (*fits)(json_t *record); /* if its keys alone cannot tell */
} LsRecordFormat;

extern const LsRecordFormat ls_format_goodlinks, ls_format_instapaper, ls_format_lifestream, ls_format_matter,
    ls_format_omnivore, ls_format_pinboard, ls_format_plain_csv, ls_format_plain_json, ls_format_pocket_csv,
    ls_format_raindrop, ls_format_readeck, ls_format_readeck_csv, ls_format_readwise, ls_format_wallabag,
    ls_format_wallabag_1, ls_format_wallabag_csv;

/* The first of @formats, which end with NULL, that @record fits. */
const LsRecordFormat *ls_record_format(const LsRecordFormat *const *formats, json_t *record);

/* False for NULL, null, false, and what is blank or empty. */
bool ls_record_holds_data(const json_t *value);

/* Has the report name each key of @record that holds data and is not among @used, which may be NULL. */
void ls_record_leave_out(LsSource *source, json_t *record, const char *const *used);

/* As ls_import_text() gives it. A number is text too. */
char *ls_record_text(const json_t *record, const char *key);

/* The same, as ls_import_name() gives it. */
char *ls_record_name(const json_t *record, const char *key);

/* Whether the value is @word, in any letter case. */
bool ls_record_is(const json_t *record, const char *key, const char *word);

/* True for true, 1, "yes", a tick, and their like. */
bool ls_record_flag(const json_t *record, const char *key);

/* The same, for a value that a person may have typed: a date is a yes, and what is neither yes nor no becomes
 * a warning. */
bool ls_record_mark(const json_t *record, const char *key, LsImportRow *row);

void ls_record_date(const json_t *record, const char *key, LsImportRow *row);

/* Adds an array of names, or of objects with a name; a list in a string, as JSON or Python writes it; or a
 * string that is split at @separators. */
void ls_record_names(const json_t *record, const char *key, const char *separators, GPtrArray *names);

/* The static spelling of the visibility @name, or NULL if it is private or unknown. */
const char *ls_import_visibility(const char *name);
