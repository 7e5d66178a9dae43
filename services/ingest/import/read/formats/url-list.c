/* A URL on each line, or OneTab's "URL | title". */
#include "services/ingest/import/read/source.h"

static bool has_url_line(LsSpan text)
{
    const char *end = ls_span_end(text);
    for (const char *at = text.start; (at = ls_skip_space(at, end)) < end;) {
        LsSpan line = ls_line_at(at, end);
        if (ls_span_starts_with(line, "http://") || ls_span_starts_with(line, "https://"))
            return true;
        at += line.length;
    }
    return false;
}

/* g_string_replace() would move the rest of the line for each one. */
static char *with_plain_spaces(LsSpan line)
{
    char *text = g_strndup(line.start, line.length);
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool no_break = strncmp(at, LS_NO_BREAK_SPACE, strlen(LS_NO_BREAK_SPACE)) == 0;
        at += no_break;
        *out++ = (char)(no_break ? ' ' : *at);
    }
    *out = '\0';
    return text;
}

static LsImportRow *read_line(LsSpan line)
{
    g_autofree char *text = with_plain_spaces(line);
    char *bar = strstr(text, " | ");
    char *tab = strchr(text, '\t');
    char *title = bar ? bar + strlen(" | ") : tab ? tab + 1 : NULL;
    LsImportRow *row = ls_import_row_new();
    row->title = ls_import_text(title);
    if (title)
        *(bar ? bar : tab) = '\0';
    row->url = ls_import_text(text);
    return row;
}

bool ls_read_url_list(LsSource *source)
{
    LsSpan head = ls_source_head(source);
    if (*head.start == '<' || memchr(head.start, '\0', head.length) || !has_url_line(head))
        return false;
    source->format = "url-list";
    const char *end = ls_span_end(source->text);
    for (const char *at = source->text.start; !source->stopped && (at = ls_skip_space(at, end)) < end;) {
        LsSpan line = ls_line_at(at, end);
        if (*at != '#' && ls_source_fits(source, line))
            ls_source_emit(source, read_line(line), at);
        at += line.length;
    }
    return true;
}
