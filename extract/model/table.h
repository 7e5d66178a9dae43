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
    LsTile tiles[];
} LsTable;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTable, g_free)

static inline LsTable *ls_table_new(guint rows)
{
    LsTable *table = g_malloc0(sizeof *table + (rows / LS_TABLE_LANES + 1) * sizeof(LsTile));
    table->rows = rows;
    return table;
}

typedef struct {
    gint8 *cell;
} LsRow;

/* Calls @describe for each row, to put the same number of new columns in each. */
static inline void ls_table_extend(LsTable *table, void (*describe)(LsRow *, const void *data, guint index),
                                   const void *data)
{
    guint added = 0;
    for (guint i = 0; i < table->rows; i++) {
        gint8 *start = (gint8 *)&table->tiles[i / LS_TABLE_LANES] + (size_t)table->columns * LS_TABLE_LANES +
                       i % LS_TABLE_LANES;
        LsRow row = { start };
        describe(&row, data, i);
        added = (row.cell - start) / LS_TABLE_LANES;
    }
    table->columns += added;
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
