/* Pocket's ril_export.html: lists of links, under a heading that gives their state. */
#include "import/read/markup.h"

bool ls_read_pocket_html(LsSource *source)
{
    LsSpan head = ls_source_head(source);
    if (*head.start != '<' || (!ls_span_find(head, "pocket export") && !ls_span_find(head, "time_added=")))
        return false;
    source->format = "pocket-html";
    bool archived = false;
    LsSpan before = source->text;
    for (LsSpan rest = ls_markup_find(before, "a"); rest.length > 0 && !source->stopped;) {
        LsSpan heading = ls_markup_find(ls_span_between(before.start, rest.start), "h1");
        if (heading.length > 0)
            archived = ls_span_find(heading, "archive") != NULL;
        LsSpan next = ls_markup_find((LsSpan){ rest.start + 1, rest.length - 1 }, "a");
        LsSpan item = ls_span_between(rest.start, next.start);
        LsMarkupTag tag;
        ls_markup_read(item, &tag);
        before = ls_markup_find(tag.after, "/a");
        if (ls_source_fits(source, item)) {
            LsImportRow *row = ls_markup_row(&tag, "time_added");
            row->title = ls_markup_text(ls_span_between(tag.after.start, before.start));
            ls_import_set_archived(row, archived);
            ls_source_emit(source, row, item.start);
        }
        rest = next;
    }
    return true;
}
