/* Values on their way to PostgreSQL as text, and back in its binary form. */
#include "common/clock.h"
#include "common/db.h"
#include "common/error.h"
#include "common/json.h"

#include <string.h>

LsNumberText ls_db_number(gint64 number)
{
    LsNumberText formatted;
    g_snprintf(formatted.text, sizeof formatted.text, "%" G_GINT64_FORMAT, number);
    return formatted;
}

char *ls_db_time_text(gint64 time)
{
    return time == LS_TIME_NONE ? NULL : g_strdup(ls_time_format(time).text);
}

char *ls_db_array(const char *const *strings, size_t count)
{
    GString *array = g_string_new("{");
    for (size_t i = 0; i < count; i++) {
        g_string_append(array, i == 0 ? "\"" : ",\"");
        for (const char *at = strings[i]; *at; at++) {
            if (*at == '"' || *at == '\\')
                g_string_append_c(array, '\\');
            g_string_append_c(array, *at);
        }
        g_string_append_c(array, '"');
    }
    return g_string_free(g_string_append_c(array, '}'), FALSE);
}

char *ls_db_list(const GPtrArray *strings)
{
    return ls_db_array((const char *const *)strings->pdata, strings->len);
}

static gint64 read_integer(const char *bytes, int length)
{
    guint64 value = length > 0 && (guchar)bytes[0] >= 0x80 ? G_MAXUINT64 : 0;
    for (int i = 0; i < length; i++)
        value = value << 8 | (guchar)bytes[i];
    return (gint64)value;
}

const char *ls_db_text(const PGresult *result, int row, int column)
{
    return PQgetisnull(result, row, column) ? NULL : PQgetvalue(result, row, column);
}

gint64 ls_db_int(const PGresult *result, int row, int column)
{
    return read_integer(PQgetvalue(result, row, column), PQgetlength(result, row, column));
}

bool ls_db_bool(const PGresult *result, int row, int column)
{
    return ls_db_int(result, row, column) != 0;
}

gint64 ls_db_time(const PGresult *result, int row, int column)
{
    return PQgetisnull(result, row, column) ? LS_TIME_NONE : ls_db_int(result, row, column) + LS_DB_EPOCH;
}

char **ls_db_strings(const PGresult *result, int row, int column)
{
    /* Dimensions, flags and element type; then, unless it is empty, its length and lower bound. */
    const int header = 20;
    const char *at = PQgetvalue(result, row, column);
    gint64 count = PQgetlength(result, row, column) >= header ? read_integer(at + 12, 4) : 0;
    char **strings = g_new0(char *, (size_t)count + 1);
    for (gint64 i = 0, offset = header; i < count; i++) {
        gint64 length = MAX(read_integer(at + offset, 4), 0);
        strings[i] = g_strndup(at + offset + 4, (size_t)length);
        offset += 4 + length;
    }
    return strings;
}

/* PostgreSQL's own numbers for its types, which never change. */
enum {
    BOOL = 16,
    INT8 = 20,
    INT2 = 21,
    INT4 = 23,
    JSON = 114,
    FLOAT8 = 701,
    TEXT_ARRAY = 1009,
    TIMESTAMPTZ = 1184
};

static json_t *value_json(const PGresult *result, int row, int column)
{
    if (PQgetisnull(result, row, column))
        return json_null();
    const char *bytes = PQgetvalue(result, row, column);
    size_t length = (size_t)PQgetlength(result, row, column);
    switch (PQftype(result, column)) {
    case BOOL:
        return json_boolean(ls_db_bool(result, row, column));
    case INT2:
    case INT4:
    case INT8:
        return json_integer(ls_db_int(result, row, column));
    case FLOAT8: {
        union {
            gint64 bits;
            double number;
        } value = { ls_db_int(result, row, column) };
        return json_real(value.number);
    }
    case TIMESTAMPTZ:
        return ls_json_from_time(ls_db_time(result, row, column));
    case TEXT_ARRAY: {
        g_auto(GStrv) strings = ls_db_strings(result, row, column);
        return ls_json_from_strv(strings);
    }
    case JSON:
        return json_loadb(bytes, length, JSON_DECODE_ANY, NULL);
    default:
        return json_stringn_nocheck(bytes, length);
    }
}

json_t *ls_db_row_json(const PGresult *result, int row)
{
    json_t *object = json_object();
    for (int column = 0; column < PQnfields(result); column++)
        json_object_set_new_nocheck(object, PQfname(result, column), value_json(result, row, column));
    return object;
}

json_t *ls_db_rows_json(const PGresult *result)
{
    json_t *rows = json_array();
    for (int row = 0; row < PQntuples(result); row++)
        json_array_append_new(rows, ls_db_row_json(result, row));
    return rows;
}

json_t *ls_db_select_all(LsDb *db, const char *statement, LsParams params, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, statement, params, error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

json_t *ls_db_select_one(LsDb *db, const char *statement, LsParams params, GError **error,
                         const char *missing, ...)
{
    g_autoptr(PGresult) rows = ls_db_run(db, statement, params, error);
    if (!rows)
        return NULL;
    if (PQntuples(rows) > 0)
        return ls_db_row_json(rows, 0);
    va_list arguments;
    va_start(arguments, missing);
    g_propagate_error(error, g_error_new_valist(LS_ERROR, LS_ERROR_NOT_FOUND, missing, arguments));
    va_end(arguments);
    return NULL;
}
