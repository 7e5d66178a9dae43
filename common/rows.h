/* Rows of one table in COPY's binary format. Every row must name the same columns in the same order. */
#pragma once

#include "common/json.h"

typedef struct {
    GString *bytes;
    GString *columns; /* joined by commas, as the first row named them */
    bool incomplete;  /* they lack what an abridged event does, and can only be compared */
} LsRows;

LsRows ls_rows_new(void);
void ls_rows_clear(LsRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsRows, ls_rows_clear)

/* Drops the rows, and remembers their columns. */
void ls_rows_empty(LsRows *rows);

/* What ls_db_copy() needs to know of rows for @table. */
const char *ls_rows_target(const LsRows *rows, const char *table);

typedef struct {
    LsRows *rows;
    size_t start;
    bool is_first;
} LsRow;

LsRow ls_row_begin(LsRows *rows);

/* NULL, LS_TIME_NONE and an empty UUID are SQL's null. */
void ls_row_bytes(LsRow row, const char *column, const void *bytes, size_t length);
void ls_row_text(LsRow row, const char *column, const char *text);
void ls_row_uuid(LsRow row, const char *column, const char *uuid);
void ls_row_time(LsRow row, const char *column, gint64 time);
void ls_row_bool(LsRow row, const char *column, bool value);
void ls_row_int(LsRow row, const char *column, gint32 value);
void ls_row_bigint(LsRow row, const char *column, gint64 value);
void ls_row_double(LsRow row, const char *column, double value);
void ls_row_double_if(LsRow row, const char *column, bool is_known, double value);
void ls_row_texts(LsRow row, const char *column, const char *const *texts, size_t count);

/* NULL is an empty object. */
void ls_row_jsonb(LsRow row, const char *column, const json_t *value);

/* The values of some rows, one row after another. They point into the rows, and a null's start is NULL. */
typedef struct {
    const char **starts;
    int *lengths;
    int count;
    int columns;
} LsValues;

/* False if @bytes, which is not empty, has more than @most rows. */
bool ls_rows_split(const GString *bytes, int most, LsValues *values);
void ls_values_clear(LsValues *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsValues, ls_values_clear)
