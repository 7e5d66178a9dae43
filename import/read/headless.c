#include "import/read/headless.h"

#include "import/read/cells.h"

#define LINES_SAMPLED 50

static bool is_url(const char *cell)
{
    return ls_span_starts_with_url(ls_span_of(cell)) && !strpbrk(cell, " \t") &&
           !strstr(cell, LS_NO_BREAK_SPACE);
}

static bool is_date(const char *cell)
{
    return ls_date_read(cell, LS_DAY_FIRST).outcome == LS_DATE_READ;
}

static bool is_number(const char *cell)
{
    return *cell && !cell[strspn(cell, "0123456789.-")];
}

/* Such as the ends of /@52.5,13.4,15z, /Washington,_D.C. and /page;session=1. */
static bool looks_like_path(const char *cell)
{
    const char *dot = strchr(cell, '.');
    return !strchr(cell, ' ') && !is_url(cell) && !is_date(cell) &&
           (*cell == '_' || strpbrk(cell, "/?=&%") ||
            (dot && (g_ascii_isdigit(dot[1]) || strstr(dot, "htm") || strstr(dot, ".php"))));
}

/* Whether the delimiter after the URL in @column seems to be part of it. Whole numbers tell only in a query.
 */
static bool url_goes_on(const GPtrArray *cells, guint column)
{
    for (guint i = column + 1; i < cells->len; i++) {
        if (looks_like_path(cells->pdata[i]))
            return true;
        if (!is_number(cells->pdata[i]) || is_date(cells->pdata[i]))
            return false;
    }
    return column + 1 < cells->len && strchr(cells->pdata[column], '?');
}

static guint find_url(const GPtrArray *cells)
{
    guint column = 0;
    while (column < cells->len && !is_url(cells->pdata[column]))
        column++;
    return column;
}

/* A list of URLs reads "URL<tab>title" and "URL | title" itself. */
static bool is_row(const LsCells *reader, LsSpan line, LsSpan head)
{
    const GPtrArray *cells = reader->cells;
    guint column = find_url(cells);
    if (column == cells->len || cells->len < 2)
        return false;
    if (column > 0 || *line.start == '"')
        return true;
    if (reader->delimiter == '\t')
        return cells->len > 2;
    const char *space = memchr(line.start, ' ', line.length);
    if (memchr(line.start, '\t', line.length) ||
        (space && ls_span_starts_with(ls_span_between(space, reader->at), " | ")))
        return false;
    if (space)
        return true;
    /* With no other line to go by, ?q=x,y and /1,2 are each one URL. */
    bool is_alone = line.start == head.start && ls_skip_space(reader->at, reader->end) == reader->end;
    if (is_alone && !is_url(cells->pdata[1]) && (strchr(cells->pdata[0], '?') || is_number(cells->pdata[1])))
        return false;
    return !url_goes_on(cells, 0);
}

/* How many of the first lines are rows, if most of those with a URL are; else 0. A Markdown table has none.
 */
static guint count_rows(LsSpan head, LsTableShape *shape)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    LsCells reader = { head.start, ls_span_end(head), shape->delimiter, cells };
    guint with_url = 0, rows = 0, width_before = 0;
    const char *before = NULL;
    while (reader.at < reader.end && with_url < LINES_SAMPLED) {
        const char *start = reader.at;
        if (!ls_cells_read(&reader) || ls_cells_blank_from(&reader, 0))
            continue;
        LsSpan line = ls_span_between(start, reader.at);
        bool counts = *start != '|' && is_row(&reader, line, head);
        /* A line of many cells may be a row whose title looks like a path, so it does not count against. */
        with_url +=
            counts || (ls_span_find(line, "://") && (cells->len < 3 || find_url(cells) == cells->len));
        if (counts && rows++ == 0)
            *shape = (LsTableShape){ shape->delimiter, find_url(cells), cells->len,
                                     width_before == cells->len ? before : NULL };
        before = start;
        /* A title that a spreadsheet padded with empty cells is no header. */
        width_before = ls_cells_blank_from(&reader, 1) || ls_span_find(line, "://") ? 0 : cells->len;
    }
    return rows * 2 > with_url ? rows : 0;
}

bool ls_table_find(const LsSource *source, LsTableShape *shape)
{
    if (strchr("<{[", *source->text.start))
        return false;
    guint most = 0;
    for (const char *delimiter = LS_CELL_DELIMITERS; *delimiter; delimiter++) {
        LsTableShape tried = { *delimiter };
        guint rows = count_rows(ls_source_head(source), &tried);
        if (rows > most) {
            most = rows;
            *shape = tried;
        }
    }
    return most > 0;
}

/* An empty cell counts, so that a line with no title does not take its tags for one. */
static guint find_title(const GPtrArray *cells)
{
    guint column = 0;
    while (column < cells->len &&
           (is_url(cells->pdata[column]) || is_number(cells->pdata[column]) || is_date(cells->pdata[column])))
        column++;
    return column;
}

static void read_line(LsSource *source, const LsTableShape *shape, const GPtrArray *cells, const char *start)
{
    guint first = find_url(cells);
    if (first == cells->len) {
        ls_source_refuse(source, "it has no URL", start);
        return;
    }
    if (cells->len > shape->width && url_goes_on(cells, first)) {
        ls_source_refuse(source, "it has more cells than the first line: its URL may need quotes round it",
                         start);
        return;
    }
    guint title = find_title(cells);
    for (guint i = 0; i < cells->len; i++)
        if (i != title && *(const char *)cells->pdata[i] && !is_url(cells->pdata[i]))
            ls_cells_leave_out(source, i, NULL);
    for (guint i = first; i < cells->len; i++) {
        if (!is_url(cells->pdata[i]))
            continue;
        LsImportRow *row = ls_import_row_new();
        row->url = ls_import_text(cells->pdata[i]);
        row->title = i == first && title < cells->len ? ls_import_text(cells->pdata[title]) : NULL;
        ls_source_emit(source, row, start);
    }
}

void ls_table_read(LsSource *source, const LsTableShape *shape)
{
    source->format = "csv";
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    LsCells reader = { source->text.start, ls_span_end(source->text), shape->delimiter, cells };
    for (const char *start; ls_cells_next(&reader, source, &start);)
        if (*start != '#')
            read_line(source, shape, cells, start);
}
