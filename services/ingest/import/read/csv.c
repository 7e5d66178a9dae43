/* CSV with commas, semicolons or tabs, whose columns are found by the names in its header. */
#include "services/ingest/import/read/record.h"

#include <csv.h>

/* People put a title, or Excel a "sep=" line, above the header. */
#define LINES_TRIED 20
#define MAX_COLUMNS 1000

static const LsRecordFormat *const formats[] = {
    &ls_format_pocket_csv, &ls_format_instapaper, &ls_format_readwise,
    &ls_format_raindrop,   &ls_format_plain_csv,  NULL,
};

typedef struct {
    const char *at;
    const char *end;
    char delimiter;
    GPtrArray *cells;
    bool ended;
} Reader;

static void on_cell(void *bytes, size_t length, void *data)
{
    Reader *reader = data;
    if (reader->cells->len < MAX_COLUMNS)
        g_ptr_array_add(reader->cells, g_strndup(length > 0 ? bytes : "", length));
}

static void on_record_end(int terminator, void *reader)
{
    ((Reader *)reader)->ended = true;
}

/* Feeds libcsv a line at a time, so as to know where the record ends. Returns that, or NULL. */
static const char *parse(Reader *reader, const char *end, unsigned char options)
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

/* A stray quote is forgiven within its line, and never takes the lines after it along. */
static bool read_cells(Reader *reader)
{
    const char *line_end = ls_span_end(ls_line_at(reader->at, reader->end));
    const char *next = parse(reader, reader->end, CSV_STRICT);
    if (!next)
        next = parse(reader, line_end, 0);
    reader->at = next ? next : line_end;
    return next != NULL;
}

static json_t *make_record(const GPtrArray *header, const GPtrArray *cells)
{
    json_t *record = json_object();
    for (guint i = MIN(header->len, cells->len); i-- > 0;)
        json_object_set_new_nocheck(record, header->pdata[i], json_string_nocheck(cells->pdata[i]));
    return record;
}

/* "Time Added" is "time_added". */
static GPtrArray *make_header(const GPtrArray *cells)
{
    GPtrArray *header = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < cells->len; i++) {
        g_autofree char *name = ls_import_name(cells->pdata[i]);
        g_ptr_array_add(header, g_strdelimit(g_ascii_strdown(name ? name : "", -1), " -", '_'));
    }
    return header;
}

/* A header of one column fits every delimiter, and the first is as good as any. */
static GPtrArray *find_header(Reader *reader, const LsRecordFormat **format)
{
    const char *line = reader->at;
    for (int tried = 0; tried < LINES_TRIED && line < reader->end; tried++) {
        if (*line == '<' || ls_span_starts_with(ls_span_between(line, reader->end), "http"))
            return NULL;
        for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
            reader->at = line;
            reader->delimiter = *delimiter;
            g_autoptr(GPtrArray) header = read_cells(reader) ? make_header(reader->cells) : NULL;
            g_autoptr(json_t) names = header ? make_record(header, header) : NULL;
            if ((*format = ls_record_format(formats, names)))
                return g_steal_pointer(&header);
        }
        line = ls_span_end(ls_line_at(line, reader->end));
        while (line < reader->end && (*line == '\n' || *line == '\r'))
            line++;
    }
    return NULL;
}

static bool is_blank_from(const GPtrArray *cells, guint first)
{
    for (guint i = first; i < cells->len; i++)
        if (*(const char *)cells->pdata[i])
            return false;
    return true;
}

bool ls_read_csv(LsSource *source)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    Reader reader = { .at = source->text.start, .end = ls_span_end(source->text), .cells = cells };
    const LsRecordFormat *format;
    g_autoptr(GPtrArray) header = find_header(&reader, &format);
    if (!header)
        return false;
    source->format = format->name;
    while (reader.at < reader.end && !source->stopped) {
        const char *start = reader.at;
        if (!read_cells(&reader)) {
            if (ls_source_fits(source, ls_span_between(start, reader.at)))
                ls_source_refuse(source, "a quote on this line is never closed", start);
        } else if (!is_blank_from(cells, 0)) {
            g_autoptr(json_t) record = make_record(header, cells);
            LsImportRow *row = ls_import_row_new();
            format->read(record, row, source);
            if (!is_blank_from(cells, header->len))
                ls_import_refuse(row, "it has more cells than the header: one may need quotes round it");
            ls_source_emit(source, row, start);
        }
    }
    return true;
}
