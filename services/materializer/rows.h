/* Rows in COPY's binary format. A row's values go in the order of its table's columns. */
#pragma once

#include "common/json.h"

typedef struct {
    GString *out;
    size_t start;
} LsRow;

LsRow ls_row_begin(GString *out);

/* NULL, LS_TIME_NONE and an empty UUID are SQL's null. */
void ls_row_bytes(LsRow row, const void *bytes, size_t length);
void ls_row_text(LsRow row, const char *text);
void ls_row_uuid(LsRow row, const char *uuid);
void ls_row_time(LsRow row, gint64 time);
void ls_row_bool(LsRow row, bool value);
void ls_row_int(LsRow row, gint32 value);
void ls_row_bigint(LsRow row, gint64 value);
void ls_row_double(LsRow row, double value);
void ls_row_texts(LsRow row, const char *const *texts, size_t count);

/* NULL is an empty object. */
void ls_row_jsonb(LsRow row, const json_t *value);
