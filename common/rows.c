#include "common/rows.h"

#include "common/clock.h"
#include "common/db.h"
#include "common/id.h"

#include <string.h>

#define TEXT_TYPE_OID 25
#define JSONB_VERSION 1

static void append_int32(GString *out, gint32 value)
{
    guint32 big_endian = GUINT32_TO_BE((guint32)value);
    g_string_append_len(out, (const char *)&big_endian, sizeof big_endian);
}

LsRows ls_rows_new(void)
{
    return (LsRows){ g_string_new(NULL), g_string_new(NULL) };
}

void ls_rows_clear(LsRows *rows)
{
    g_string_free(rows->bytes, TRUE);
    g_string_free(rows->columns, TRUE);
}

void ls_rows_empty(LsRows *rows)
{
    g_string_truncate(rows->bytes, 0);
    rows->incomplete = false;
}

const char *ls_rows_target(const LsRows *rows, const char *table)
{
    g_autofree char *target = g_strdup_printf("%s (%s)", table, rows->columns->str);
    return g_intern_string(target);
}

LsRow ls_row_begin(LsRows *rows)
{
    LsRow row = { rows, rows->bytes->len, rows->columns->len == 0 };
    g_string_append_len(rows->bytes, "\0\0", 2);
    return row;
}

/* Counts one more column, whose length is null until close_value() sets it. No table has 256 columns. */
static size_t open_value(LsRow row, const char *column)
{
    if (row.is_first)
        g_string_append(g_string_append(row.rows->columns, row.rows->columns->len > 0 ? ", " : ""), column);
    row.rows->bytes->str[row.start + 1]++;
    append_int32(row.rows->bytes, -1);
    return row.rows->bytes->len;
}

static void close_value(LsRow row, size_t start)
{
    guint32 length = GUINT32_TO_BE((guint32)(row.rows->bytes->len - start));
    memcpy(row.rows->bytes->str + start - sizeof length, &length, sizeof length);
}

void ls_row_bytes(LsRow row, const char *column, const void *bytes, size_t length)
{
    size_t start = open_value(row, column);
    if (!bytes)
        return;
    g_string_append_len(row.rows->bytes, bytes, (gssize)length);
    close_value(row, start);
}

void ls_row_text(LsRow row, const char *column, const char *text)
{
    ls_row_bytes(row, column, text, text ? strlen(text) : 0);
}

void ls_row_uuid(LsRow row, const char *column, const char *uuid)
{
    guint8 bytes[16];
    ls_row_bytes(row, column, uuid && ls_uuid_parse(uuid, bytes) ? bytes : NULL, sizeof bytes);
}

void ls_row_time(LsRow row, const char *column, gint64 time)
{
    if (time == LS_TIME_NONE)
        ls_row_bytes(row, column, NULL, 0);
    else
        ls_row_bigint(row, column, time - LS_DB_EPOCH);
}

void ls_row_bool(LsRow row, const char *column, bool value)
{
    ls_row_bytes(row, column, value ? "\1" : "\0", 1);
}

void ls_row_int(LsRow row, const char *column, gint32 value)
{
    guint32 big_endian = GUINT32_TO_BE((guint32)value);
    ls_row_bytes(row, column, &big_endian, sizeof big_endian);
}

void ls_row_bigint(LsRow row, const char *column, gint64 value)
{
    guint64 big_endian = GUINT64_TO_BE((guint64)value);
    ls_row_bytes(row, column, &big_endian, sizeof big_endian);
}

void ls_row_double(LsRow row, const char *column, double value)
{
    gint64 bits;
    memcpy(&bits, &value, sizeof bits);
    ls_row_bigint(row, column, bits);
}

void ls_row_double_if(LsRow row, const char *column, bool is_known, double value)
{
    if (is_known)
        ls_row_double(row, column, value);
    else
        ls_row_bytes(row, column, NULL, 0);
}

void ls_row_texts(LsRow row, const char *column, const char *const *texts, size_t count)
{
    size_t start = open_value(row, column);
    const gint32 header[] = { 1 /* dimension */, 0 /* nulls */, TEXT_TYPE_OID, (gint32)count,
                              1 /* first index */ };
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        append_int32(row.rows->bytes, header[i]);
    for (size_t i = 0; i < count; i++) {
        append_int32(row.rows->bytes, (gint32)strlen(texts[i]));
        g_string_append(row.rows->bytes, texts[i]);
    }
    close_value(row, start);
}

void ls_row_jsonb(LsRow row, const char *column, const json_t *value)
{
    size_t start = open_value(row, column);
    g_string_append_c(row.rows->bytes, JSONB_VERSION);
    if (value)
        ls_json_append(row.rows->bytes, value);
    else
        g_string_append(row.rows->bytes, "{}");
    close_value(row, start);
}

bool ls_rows_split(const GString *bytes, int most, LsValues *values)
{
    int columns = (guint8)bytes->str[1];
    size_t room = (size_t)columns * (size_t)most;
    *values = (LsValues){ g_new(const char *, room), g_new(int, room), 0, columns };
    const char *at = bytes->str;
    for (; at < bytes->str + bytes->len && (size_t)values->count < room; values->count++) {
        at += values->count % columns == 0 ? sizeof(gint16) : 0;
        guint32 big_endian;
        memcpy(&big_endian, at, sizeof big_endian);
        at += sizeof big_endian;
        gint32 length = (gint32)GUINT32_FROM_BE(big_endian);
        values->starts[values->count] = length < 0 ? NULL : at;
        values->lengths[values->count] = MAX(length, 0);
        at += MAX(length, 0);
    }
    return at == bytes->str + bytes->len;
}

void ls_values_clear(LsValues *values)
{
    g_free(values->starts);
    g_free(values->lengths);
}
