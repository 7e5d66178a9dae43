#include "extract/model/table.h"

LsTable *ls_table_new(guint rows)
{
    guint last = rows / LS_TABLE_LANES;
    LsTable *table = g_malloc(sizeof *table + (last + 1) * sizeof(LsTile));
    table->rows = rows;
    table->columns = 0;
    table->tiles[last] = (LsTile){ 0 }; /* trees read its spare lanes too */
    return table;
}

LsTable *ls_table_select(const LsTable *table, const guint *rows, guint count)
{
    LsTable *selection = ls_table_new(count);
    selection->columns = table->columns;
    size_t end = table->columns * LS_TABLE_LANES;
    for (guint i = 0; i < count; i++) {
        const gint8 *from = ls_table_row(table, rows[i]);
        gint8 *to = ls_table_row(selection, i);
        for (size_t cell = 0; cell < end; cell += LS_TABLE_LANES)
            to[cell] = from[cell];
    }
    return selection;
}
