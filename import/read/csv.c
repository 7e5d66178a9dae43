/* CSV whose columns are found by the names in its header. */
#include "import/read/cells.h"
#include "import/read/headless.h"
#include "import/read/record.h"

/* People put a title, or Excel a "sep=" line, above the header. */
#define LINES_TRIED 20

static const LsRecordFormat *const formats[] = {
    &ls_format_pocket_csv,  &ls_format_instapaper,   &ls_format_readwise,
    &ls_format_raindrop,    &ls_format_wallabag_csv, &ls_format_matter,
    &ls_format_readeck_csv, &ls_format_plain_csv,    NULL,
};

typedef struct {
    const LsRecordFormat *format;
    GPtrArray *names; /* as the file spells them */
    GPtrArray *keys;  /* NULL for a column whose name an earlier one has */
} Header;

static void header_clear(Header *header)
{
    g_clear_pointer(&header->names, g_ptr_array_unref);
    g_clear_pointer(&header->keys, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

static json_t *make_record(const Header *header, const GPtrArray *cells)
{
    json_t *record = json_object();
    for (guint i = 0; i < MIN(header->keys->len, cells->len); i++)
        if (header->keys->pdata[i])
            json_object_set_new_nocheck(record, header->keys->pdata[i], json_string_nocheck(cells->pdata[i]));
    return record;
}

/* "Time Added" is "time_added". The column @url_column is "url" whatever its name, unless that is -1. */
static bool read_header(LsCells *reader, int url_column, Header *header)
{
    header_clear(header);
    if (!ls_cells_read(reader))
        return false;
    header->names = g_ptr_array_new_with_free_func(g_free);
    header->keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(json_t) record = json_object();
    for (guint i = 0; i < reader->cells->len; i++) {
        char *name = ls_import_name(reader->cells->pdata[i]);
        g_ptr_array_add(header->names, name);
        if (name && ls_span_starts_with_url(ls_span_of(name)))
            return false;
        g_autofree char *key = g_ascii_strdown((int)i == url_column ? "url" : name ? name : "", -1);
        bool taken = json_object_get(record, g_strdelimit(key, " -", '_')) != NULL;
        json_object_set_new_nocheck(record, key, json_null());
        g_ptr_array_add(header->keys, taken ? NULL : g_steal_pointer(&key));
    }
    return (header->format = ls_record_format(formats, record)) != NULL;
}

static bool says_url(const LsCells *reader, const Header *header)
{
    for (guint i = 0; i < header->keys->len; i++)
        if (g_strcmp0(header->keys->pdata[i], "url") == 0)
            return true;
    return false;
}

/* "Links, mostly on moss" may be a title, so a lesser name must stand above a table, and above a URL. */
static bool stands_above_url(const LsCells *reader, const Header *header)
{
    LsCells ahead = *reader;
    while (ahead.at < ahead.end && (!ls_cells_read(&ahead) || ls_cells_blank_from(&ahead, 0)))
        continue;
    g_autoptr(json_t) record = make_record(header, ahead.cells);
    LsImportRow *row = ls_import_row_new();
    header->format->read(record, row, NULL);
    bool found = header->keys->len > 1 && ahead.cells->len > 1 && !(row->url && strchr(row->url, ' '));
    ls_import_row_free(row);
    return found;
}

/* A header of one column fits every delimiter, and the first is as good as any. */
static bool find_header(LsCells *reader, const char *line, bool (*accepts)(const LsCells *, const Header *),
                        Header *header)
{
    for (int tried = 0; tried < LINES_TRIED && line < reader->end; tried++) {
        if (*line == '<' || *line == '|' || ls_span_starts_with(ls_span_between(line, reader->end), "http"))
            return false;
        for (const char *delimiter = LS_CELL_DELIMITERS; *delimiter; delimiter++) {
            reader->at = line;
            reader->delimiter = *delimiter;
            if (read_header(reader, -1, header) && accepts(reader, header))
                return true;
        }
        line = ls_span_end(ls_line_at(line, reader->end));
        while (line < reader->end && (*line == '\n' || *line == '\r'))
            line++;
    }
    return false;
}

/* @record is what the format's reader has left of @cells. */
static void name_unused(LsSource *source, const Header *header, const GPtrArray *cells, const json_t *record)
{
    const char *const *used = header->format->uses;
    for (guint i = 0; i < MIN(header->keys->len, cells->len); i++) {
        const char *key = header->keys->pdata[i];
        if (*(const char *)cells->pdata[i] &&
            (!key || (json_object_get(record, key) && !(used && g_strv_contains(used, key)))))
            ls_cells_leave_out(source, i, header->names->pdata[i]);
    }
}

static void read_records(LsSource *source, LsCells *reader, const Header *header)
{
    source->format = header->format->name;
    for (const char *start; ls_cells_next(reader, source, &start);) {
        g_autoptr(json_t) record = make_record(header, reader->cells);
        LsImportRow *row = ls_import_row_new();
        header->format->read(record, row, source);
        name_unused(source, header, reader->cells, record);
        if (!ls_cells_blank_from(reader, header->keys->len))
            ls_import_refuse(row, "it has more cells than the header: one may need quotes round it");
        ls_source_emit(source, row, start);
    }
}

bool ls_read_csv(LsSource *source)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    LsCells reader = { .at = source->text.start, .end = ls_span_end(source->text), .cells = cells };
    g_auto(Header) header = { 0 };
    if (!find_header(&reader, source->text.start, says_url, &header) &&
        !find_header(&reader, source->text.start, stands_above_url, &header)) {
        LsTableShape shape;
        if (!ls_table_find(source, &shape))
            return false;
        reader.at = shape.header;
        reader.delimiter = shape.delimiter;
        if (!shape.header || !read_header(&reader, (int)shape.url_column, &header)) {
            ls_table_read(source, &shape);
            return true;
        }
    }
    read_records(source, &reader, &header);
    return true;
}
