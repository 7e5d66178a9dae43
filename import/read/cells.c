#include "import/read/cells.h"

#include <csv.h>

#define MAX_COLUMNS 1000

static void on_cell(void *bytes, size_t length, void *data)
{
    LsCells *reader = data;
    if (reader->cells->len < MAX_COLUMNS)
        g_ptr_array_add(reader->cells, g_strndup(length > 0 ? bytes : "", length));
}

static void on_record_end(int terminator, void *reader)
{
    ((LsCells *)reader)->ended = true;
}

/* Feeds libcsv a line at a time, so as to know where the record ends. Returns that, or NULL. */
static const char *parse(LsCells *reader, const char *end, unsigned char options)
{
    struct csv_parser parser;
    csv_init(&parser, options | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->delimiter);
    csv_set_blk_size(&parser, 4096);
    g_ptr_array_set_size(reader->cells, 0);
    reader->ended = false;
    const char *at = reader->at;
    bool valid = true;
    while (valid && !reader->ended && at < end) {
        LsSpan line = ls_line_at(at, end);
        at += line.length;
        valid = (size_t)(at - reader->at) <= LS_IMPORT_MAX_ITEM_BYTES &&
                csv_parse(&parser, line.start, line.length, on_cell, on_record_end, reader) == line.length;
    }
    valid = valid && (reader->ended || (at == reader->end && csv_fini(&parser, on_cell, NULL, reader) == 0));
    csv_free(&parser);
    return valid ? at : NULL;
}

bool ls_cells_read(LsCells *reader)
{
    const char *line_end = ls_span_end(ls_line_at(reader->at, reader->end));
    const char *next = parse(reader, reader->end, CSV_STRICT);
    if (!next)
        next = parse(reader, line_end, 0);
    reader->at = next ? next : line_end;
    return next != NULL;
}

bool ls_cells_blank_from(const LsCells *reader, guint first)
{
    for (guint i = first; i < reader->cells->len; i++)
        if (*(const char *)reader->cells->pdata[i])
            return false;
    return true;
}

bool ls_cells_next(LsCells *reader, LsSource *source, const char **start)
{
    while (reader->at < reader->end && !source->stopped) {
        *start = reader->at;
        if (!ls_cells_read(reader)) {
            if (ls_source_fits(source, ls_span_between(*start, reader->at)))
                ls_source_refuse(source, "a quote on this line is never closed", *start);
        } else if (!ls_cells_blank_from(reader, 0)) {
            return true;
        }
    }
    return false;
}

void ls_cells_leave_out(LsSource *source, guint column, const char *name)
{
    char place[sizeof "number 4294967295"];
    g_snprintf(place, sizeof place, "number %u", column + 1);
    ls_source_leave_out(source, "columns", name && *name ? name : place);
}
