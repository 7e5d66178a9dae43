/* Some programs draw a page row by row, across its columns. Such rows are cut in two at the gutter. */
#include "extract/formats/pdf/layout.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_ROWS = 4
};

static bool spans_gutter(const LsPdfLine *line, const LsPdfLine *first)
{
    const char *tab = strchr(line->text->str, '\t');
    return tab && !strchr(tab + 1, '\t') && abs(line->last_cell - first->last_cell) < 2 * first->size;
}

static bool keeps_to_a_column(const LsPdfLine *line, const LsPdfLine *first)
{
    return line->right < first->last_cell || line->left > first->last_cell - 2 * first->size;
}

/* Unlike a table's cells, both halves are wide, and take up a sentence from the row above. */
static bool is_prose_twice(const LsPdfLine *line)
{
    const char *text = line->text->str;
    return line->before_last_cell - line->left > 14 * line->size &&
           line->right - line->last_cell > 14 * line->size && g_unichar_islower(g_utf8_get_char(text)) &&
           g_unichar_islower(g_utf8_get_char(strchr(text, '\t') + 1));
}

/* The end of the rows that share the gutter of the one at @start. */
static guint measure_run(const LsPdfText *text, guint start, bool *is_prose)
{
    const LsPdfLine *first = ls_pdf_line(text, start);
    guint end = start, rows = 0, prose = 0;
    for (; end < text->lines->len; end++) {
        const LsPdfLine *line = ls_pdf_line(text, end);
        if (line->page != first->page || (end > start && line->top < line[-1].top - line->size))
            break;
        if (spans_gutter(line, first)) {
            rows++;
            prose += is_prose_twice(line);
        } else if (end == start || !keeps_to_a_column(line, first)) {
            break;
        }
    }
    *is_prose = rows >= FEWEST_ROWS && prose * 3 > rows;
    return MAX(end, start + 1);
}

static void append_columns(GArray *ordered, const LsPdfText *text, guint start, guint end)
{
    const LsPdfLine first = *ls_pdf_line(text, start);
    g_autoptr(GArray) second = g_array_new(false, false, sizeof(LsPdfLine));
    for (guint i = start; i < end; i++) {
        LsPdfLine line = *ls_pdf_line(text, i), half = line;
        if (spans_gutter(&line, &first)) {
            size_t length = strcspn(line.text->str, "\t");
            half.text = g_string_new(line.text->str + length + 1);
            half.left = line.last_cell;
            g_array_append_val(second, half);
            g_string_truncate(line.text, length);
            line.right = line.before_last_cell;
        }
        g_array_append_val(line.left > first.last_cell - 2 * first.size ? second : ordered, line);
    }
    g_array_append_vals(ordered, second->data, second->len);
}

void ls_pdf_part_columns(LsPdfText *text)
{
    g_autoptr(GArray) ordered = g_array_new(false, false, sizeof(LsPdfLine));
    for (guint start = 0, end = 0; start < text->lines->len; start = end) {
        bool is_prose = false;
        end = measure_run(text, start, &is_prose);
        if (is_prose)
            append_columns(ordered, text, start, end);
        else
            g_array_append_vals(ordered, ls_pdf_line(text, start), end - start);
    }
    g_free(g_array_steal(text->lines, NULL)); /* their texts have moved */
    g_array_append_vals(text->lines, ordered->data, ordered->len);
}
