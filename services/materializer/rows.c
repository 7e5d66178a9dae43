#include "services/materializer/rows.h"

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

LsRow ls_row_begin(GString *out)
{
    LsRow row = { out, out->len };
    g_string_append_len(out, "\0\0", 2);
    return row;
}

/* Counts one more column, whose length is null until close_value() sets it. No table has 256 columns. */
static size_t open_value(LsRow row)
{
    row.out->str[row.start + 1]++;
    append_int32(row.out, -1);
    return row.out->len;
}

static void close_value(LsRow row, size_t start)
{
    guint32 length = GUINT32_TO_BE((guint32)(row.out->len - start));
    memcpy(row.out->str + start - sizeof length, &length, sizeof length);
}

void ls_row_bytes(LsRow row, const void *bytes, size_t length)
{
    size_t start = open_value(row);
    if (!bytes)
        return;
    g_string_append_len(row.out, bytes, (gssize)length);
    close_value(row, start);
}

void ls_row_text(LsRow row, const char *text)
{
    ls_row_bytes(row, text, text ? strlen(text) : 0);
}

void ls_row_uuid(LsRow row, const char *uuid)
{
    guint8 bytes[16];
    ls_row_bytes(row, uuid && ls_uuid_parse(uuid, bytes) ? bytes : NULL, sizeof bytes);
}

void ls_row_time(LsRow row, gint64 time)
{
    if (time == LS_TIME_NONE)
        ls_row_bytes(row, NULL, 0);
    else
        ls_row_bigint(row, time - LS_DB_EPOCH);
}

void ls_row_bool(LsRow row, bool value)
{
    ls_row_bytes(row, value ? "\1" : "\0", 1);
}

void ls_row_int(LsRow row, gint32 value)
{
    guint32 big_endian = GUINT32_TO_BE((guint32)value);
    ls_row_bytes(row, &big_endian, sizeof big_endian);
}

void ls_row_bigint(LsRow row, gint64 value)
{
    guint64 big_endian = GUINT64_TO_BE((guint64)value);
    ls_row_bytes(row, &big_endian, sizeof big_endian);
}

void ls_row_double(LsRow row, double value)
{
    gint64 bits;
    memcpy(&bits, &value, sizeof bits);
    ls_row_bigint(row, bits);
}

void ls_row_texts(LsRow row, const char *const *texts, size_t count)
{
    size_t start = open_value(row);
    const gint32 header[] = { 1 /* dimension */, 0 /* nulls */, TEXT_TYPE_OID, (gint32)count,
                              1 /* first index */ };
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        append_int32(row.out, header[i]);
    for (size_t i = 0; i < count; i++) {
        append_int32(row.out, (gint32)strlen(texts[i]));
        g_string_append(row.out, texts[i]);
    }
    close_value(row, start);
}

void ls_row_jsonb(LsRow row, const json_t *value)
{
    size_t start = open_value(row);
    g_string_append_c(row.out, JSONB_VERSION);
    if (value)
        ls_json_append(row.out, value);
    else
        g_string_append(row.out, "{}");
    close_value(row, start);
}
