/* The records of a CSV text, one at a time. */
#pragma once

#include "import/read/source.h"

#define LS_CELL_DELIMITERS ",;\t|"

typedef struct {
    const char *at;
    const char *end;
    char delimiter;
    GPtrArray *cells; /* of the record that was read last; it must free them */
    bool ended;
} LsCells;

/* A stray quote is forgiven within its line, and never takes the lines after it along. */
bool ls_cells_read(LsCells *reader);

/* Reads the next record that is not blank, which begins at @start. Broken ones are refused on the way. */
bool ls_cells_next(LsCells *reader, LsSource *source, const char **start);

bool ls_cells_blank_from(const LsCells *reader, guint first);

/* Has the report name a column, by its place if it has no @name. */
void ls_cells_leave_out(LsSource *source, guint column, const char *name);
