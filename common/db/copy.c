/* Loading many rows at once. */
#include "common/db/internal.h"
#include "common/rows.h"

#define BYTES_PER_WEAR ((size_t)64 * 1024)
/* Beginning and ending a copy takes as long as inserting so many rows. */
#define MOST_INSERTED_ROWS 4

static bool insert(LsDb *db, const char *table, const LsValues *values, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "insert into %s values (", table);
    for (int i = 0; i < values->count; i++) {
        g_string_append(sql, i == 0 ? "$" : i % values->columns == 0 ? "), ($" : ", $");
        g_string_append(sql, ls_db_number(i + 1).text);
    }
    g_string_append_c(sql, ')');
    g_autofree int *formats = g_new(int, values->count);
    for (int i = 0; i < values->count; i++)
        formats[i] = LS_DB_BINARY;
    return ls_db_perform(db,
                         &(LsStatement){ ls_db_name_of(sql->str).text,
                                         sql->str,
                                         { values->starts, values->count },
                                         values->lengths,
                                         formats },
                         error);
}

bool ls_db_copy(LsDb *db, const char *table, const GString *rows, GError **error)
{
    static const char header[19] = "PGCOPY\n\377\r\n";
    if (rows->len == 0)
        return true;
    db->wear += (guint)(rows->len / BYTES_PER_WEAR);
    /* A failure to send shows in the result. */
    if (g_strcmp0(db->copying, table) != 0) {
        g_auto(LsValues) few = { 0 };
        if (db->in_batch && ls_rows_split(rows, MOST_INSERTED_ROWS, &few))
            return insert(db, table, &few, error);
        g_autofree char *sql = g_strdup_printf("copy %s from stdin (format binary)", table);
        if (!ls_db_ensure_connected(db, error) || !ls_db_execute(db, sql, error))
            return false;
        PQputCopyData(db->connection, header, sizeof header);
        db->copying = table;
    }
    PQputCopyData(db->connection, rows->str, (int)rows->len);
    return true;
}
