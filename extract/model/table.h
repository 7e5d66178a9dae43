/* What a forest is told: a row for each thing to be judged, and a byte for each fact about it.
 * Columns have no names. They are numbered in the order in which they are put, so any change to the
 * code that puts them calls for training the model again. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    LS_TABLE_COLUMNS = 256,
    LS_TABLE_LANES = 64
};

/* A run of rows, stored by column so that a tree can test all of them at once. */
typedef struct {
    gint8 columns[LS_TABLE_COLUMNS][LS_TABLE_LANES];
} LsTile;

typedef struct {
    guint rows;
    guint columns; /* filled so far */
    _Alignas(16) LsTile tiles[];
} LsTable;

/* g_free() it. */
LsTable *ls_table_new(guint rows);

/* A new table of those @rows of @table. */
LsTable *ls_table_select(const LsTable *table, const guint *rows, guint count);

typedef struct {
    gint8 *cell;
} LsRow;

/* Where a row starts; its next cell is LS_TABLE_LANES further on. */
static inline gint8 *ls_table_row(const LsTable *table, guint row)
{
    return (gint8 *)&table->tiles[row / LS_TABLE_LANES] + row % LS_TABLE_LANES;
}

/* Calls @describe for each row, to put the same number of new columns in each. */
static inline void ls_table_extend(LsTable *table, void (*describe)(LsRow *, const void *data, guint index),
                                   const void *data)
{
    guint filled = table->columns;
    for (guint i = 0; i < table->rows; i++) {
        LsRow row = { ls_table_row(table, i) + filled * LS_TABLE_LANES };
        describe(&row, data, i);
        table->columns = (row.cell - ls_table_row(table, i)) / LS_TABLE_LANES;
    }
    g_assert(table->columns <= LS_TABLE_COLUMNS);
}

/* From 0 to 255. Cells are signed, because that is how SSE2 compares. */
static inline void ls_put(LsRow *row, int value)
{
    *row->cell = (gint8)(CLAMP(value, 0, G_MAXUINT8) + G_MININT8);
    row->cell += LS_TABLE_LANES;
}

/* On a logarithmic scale, eight steps to each doubling: the top bits of a float are just that. */
static inline void ls_put_count(LsRow *row, float count)
{
    union {
        float number;
        gint32 bits;
    } scaled = { count + 1 };
    ls_put(row, (scaled.bits >> 20) - 127 * 8);
}

/* From 1 to 251, or 0 if there is no whole. */
static inline void ls_put_share(LsRow *row, float part, float whole)
{
    ls_put(row, whole > 0 ? 1 + (int)MIN(250 * part / whole, 254) : 0);
}

static inline void ls_put_odds(LsRow *row, float log_odds)
{
    ls_put(row, (int)(128 + 16 * log_odds));
}
