/* A PDF says only where its letters stand. These steps work out the document from that: pieces of text make
 * lines, lines in the margins go, the others make blocks, and blocks are written as HTML. Lines stay in the
 * order in which they were drawn, which is the order of reading in what typesetters and word processors make.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Besides tabs for wide gaps, the text of lines and blocks holds these marks. */
#define LS_PDF_RAISED "\1"
#define LS_PDF_LOWERED "\2"
#define LS_PDF_LEVEL "\3" /* ends either */

typedef struct {
    GString *text;
    int page, page_height;
    int left, right, top, bottom; /* from the top left corner */
    int last_cell;                /* where the text after the last tab starts */
    int before_last_cell;         /* where the text before that tab ends */
    int size;                     /* of the type that most of it is set in */
    bool bold, fixed_width;       /* all of it */
    bool turned;
} LsPdfLine;

typedef struct {
    GArray *lines; /* of LsPdfLine */
    int body_size;
    bool truncated;
} LsPdfText;

typedef enum {
    LS_PDF_PARAGRAPH,
    LS_PDF_HEADING,
    LS_PDF_ITEM,
    LS_PDF_CODE,
    LS_PDF_TABLE, /* a row on each line */
} LsPdfKind;

typedef struct {
    LsPdfKind kind;
    GString *text;
    const LsPdfLine *first, *last;
    guint line_count;
} LsPdfBlock;

static inline const LsPdfLine *ls_pdf_line(const LsPdfText *text, guint index)
{
    return &g_array_index(text->lines, LsPdfLine, index);
}

static inline bool ls_pdf_is_larger(int size, int than)
{
    return size * 100 > than * 108;
}

/* Reads what `pdftohtml -xml` prints, until there is more text than an article holds. */
LsPdfText ls_pdf_read_lines(FILE *xml);
void ls_pdf_text_clear(LsPdfText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsPdfText, ls_pdf_text_clear)

/* The letters that a piece of poppler's @markup stands for, as valid UTF-8. */
char *ls_pdf_letters(const char *markup);

/* Puts a line with Hebrew or Arabic, which is drawn from left to right as any other, in reading order. */
void ls_pdf_reorder(GString *line);

/* Removes running heads and page numbers. */
void ls_pdf_drop_margins(LsPdfText *text);

void ls_pdf_part_columns(LsPdfText *text);

/* An array of LsPdfBlock, which point into @text. */
GArray *ls_pdf_find_blocks(const LsPdfText *text);

/* The bytes that a list's bullet or number takes at the start of @text, with the space after it, or 0. */
size_t ls_pdf_bullet_length(const char *text);
size_t ls_pdf_number_length(const char *text);

/* Appends a <title> and the blocks. @declared_title may be NULL. */
void ls_pdf_write(GString *markup, const GArray *blocks, const char *declared_title);
