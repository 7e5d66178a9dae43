#include "subjects/words/rows.h"

#include "subjects/words/document.h"

static void put_row(LsProjection *projection, const char *part_of, gint64 saved_at, const GString *words)
{
    ls_rows_empty(ls_projection_rows(projection, "search"));
    LsRow row = ls_projection_row(projection, "search");
    ls_row_text(row, "part_of", part_of);
    ls_row_time(row, "saved_at", saved_at);
    ls_row_bytes(row, "words", words->str, words->len);
}

/* @page is the event that has the text, or NULL. */
static void add_row(LsProjection *projection, const char *part_of, gint64 saved_at,
                    const LsSearchable *searchable, const LsEvent *page)
{
    LsRows *rows = ls_projection_rows(projection, "search");
    bool lacks_text = page && page->abridged;
    if (projection->only_compared || projection->earlier || lacks_text) {
        g_autoptr(GString) description = g_string_new(page ? page->id : NULL);
        ls_searchable_describe(searchable, description);
        put_row(projection, part_of, saved_at, description);
        rows->incomplete = true;
        if (projection->only_compared || lacks_text ||
            g_string_equal(rows->bytes, ls_projection_rows(projection->earlier, "search")->bytes))
            return;
    }
    g_autoptr(GString) vector = ls_document_vector(searchable);
    put_row(projection, part_of, saved_at, vector);
}

void ls_project_link_words(const LsLink *link, LsProjection *projection)
{
    g_autoptr(LsSearchable) searchable = ls_searchable_link(link);
    add_row(projection, link->alias_of ? link->subject_id : NULL, link->saved_at, searchable, link->page);
}

void ls_project_annotation_words(const LsAnnotation *annotation, LsProjection *projection)
{
    g_autoptr(LsSearchable) searchable = ls_searchable_annotation(annotation->added);
    add_row(projection, annotation->added->link_subject_id, annotation->created_at, searchable, NULL);
}
