/* Chooses the title, and writes blocks as HTML. */
#include "extract/formats/pdf/layout.h"
#include "extract/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_FIRST_LINE = 160,
    DEEPEST_LIST = 6,
    HEADING_LEVELS = 4,
};

typedef struct {
    GString *markup;
    int heading_sizes[HEADING_LEVELS];     /* the largest first */
    const LsPdfBlock *lists[DEEPEST_LIST]; /* the last item of each open one */
    guint depth;
} Writer;

static const LsPdfBlock *block_at(const GArray *blocks, guint index)
{
    return &g_array_index(blocks, LsPdfBlock, index);
}

static bool names_a_file(const char *title)
{
    return g_regex_match_simple(
        "^(microsoft \\w+ - |untitled|(powerpoint )?presentation\\d*$|(slide|document) ?\\d*$)|"
        "\\.(docx?|pdf|dvi|tex|e?ps|od[tp]|rtf|txt|pptx?|xlsx?|indd|qx[dp]|html?|md)$",
        title, G_REGEX_CASELESS, 0);
}

/* The heading in the largest type on the first page with text; NULL if it has none. */
static const LsPdfBlock *largest_heading(const GArray *blocks)
{
    const LsPdfBlock *largest = NULL;
    for (guint i = 0; i < blocks->len && block_at(blocks, i)->first->page == block_at(blocks, 0)->first->page;
         i++) {
        const LsPdfBlock *block = block_at(blocks, i);
        if (block->kind == LS_PDF_HEADING && (!largest || block->first->size > largest->first->size))
            largest = block;
    }
    return largest;
}

/* Whether @heading is just the first of the sections. */
static bool has_peers(const GArray *blocks, const LsPdfBlock *heading)
{
    guint peers = 0;
    for (guint i = 0; i < blocks->len; i++)
        peers += block_at(blocks, i)->kind == LS_PDF_HEADING &&
                 block_at(blocks, i)->first->size == heading->first->size;
    return peers > 1;
}

/* A journal's name may be set larger than the title. */
static bool heads_first_page(const GArray *blocks, const char *title)
{
    for (guint i = 0; i < blocks->len && block_at(blocks, i)->first->page == 1; i++)
        if (block_at(blocks, i)->kind == LS_PDF_HEADING &&
            g_ascii_strcasecmp(block_at(blocks, i)->text->str, title) == 0)
            return true;
    return false;
}

static char *without_notes(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const char *end = *at == *LS_PDF_RAISED ? strchrnul(at, *LS_PDF_LEVEL) : NULL;
        if (end && (!*end || !end[1]))
            break;
        g_string_append_c(plain, *at);
    }
    g_autofree char *marked = g_string_free(plain, false);
    return ls_text_line(marked, LS_TEXT_LINE_BYTES);
}

static char *choose_title(const GArray *blocks, const char *declared)
{
    const LsPdfBlock *largest = largest_heading(blocks);
    if (declared && !names_a_file(declared) &&
        (!largest || has_peers(blocks, largest) || heads_first_page(blocks, declared)))
        return g_strdup(declared);
    if (largest)
        return without_notes(largest->text->str);
    const GString *first = block_at(blocks, 0)->first->text;
    return first->len <= LONGEST_FIRST_LINE ? without_notes(first->str) : NULL;
}

/* The row of dots that leads to a page number becomes an ellipsis. */
static const char *append_dots(GString *markup, const char *at)
{
    size_t length = strspn(at, ". ");
    g_string_append_len(markup, length > 9 ? " … " : at, length > 9 ? -1 : (gssize)length);
    return at + length - 1;
}

static void append_text(GString *markup, const char *text, LsPdfKind kind)
{
    const char *closing = "";
    char opened = 0;
    for (const char *at = text; *at; at++) {
        if (*at == *LS_PDF_LEVEL && *closing && at[1] == opened) {
            at++; /* an exponent in several fonts is still one */
        } else if (*at == *LS_PDF_RAISED || *at == *LS_PDF_LOWERED || *at == *LS_PDF_LEVEL) {
            opened = *at;
            g_string_append(markup, closing);
            g_string_append(markup, *at == *LS_PDF_RAISED ? "<sup>" : *at == *LS_PDF_LOWERED ? "<sub>" : "");
            closing = *at == *LS_PDF_RAISED ? "</sup>" : *at == *LS_PDF_LOWERED ? "</sub>" : "";
        } else if (*at == '<' || *at == '&') {
            g_string_append(markup, *at == '<' ? "&lt;" : "&amp;");
        } else if (kind == LS_PDF_TABLE && (*at == '\t' || *at == '\n')) {
            g_string_append(markup, *at == '\t' ? "</td><td>" : "</td></tr><tr><td>");
        } else if (*at == '.' && kind != LS_PDF_CODE) {
            at = append_dots(markup, at);
        } else {
            g_string_append_c(markup, *at);
        }
    }
    g_string_append(markup, closing);
}

/* The number of an item such as "3. Stir", or 0. Other labels stay in the text, which may refer to them. */
static int number_of(const LsPdfBlock *item)
{
    return ls_pdf_number_length(item->text->str) ? (int)strtol(item->text->str, NULL, 10) : 0;
}

static void close_list(Writer *writer)
{
    g_string_append(writer->markup, number_of(writer->lists[--writer->depth]) ? "</li></ol>" : "</li></ul>");
}

static void write_item(Writer *writer, const LsPdfBlock *item)
{
    int number = number_of(item), left = item->first->left, step = item->first->size * 3 / 4;
    while (writer->depth > 1 && left < writer->lists[writer->depth - 1]->first->left - step)
        close_list(writer);
    const LsPdfBlock *last = writer->depth ? writer->lists[writer->depth - 1] : NULL;
    bool is_nested = last && writer->depth < DEEPEST_LIST && last->first->page == item->first->page &&
                     left > last->first->left + step && left < last->first->left + 8 * step;
    bool is_next = last && !is_nested && number == (number_of(last) ? number_of(last) + 1 : 0);
    if (last && !is_nested && !is_next)
        close_list(writer);
    if (is_next)
        g_string_append(writer->markup, "</li>");
    else if (number)
        g_string_append_printf(writer->markup, "<ol start=\"%d\">", number);
    else
        g_string_append(writer->markup, "<ul>");
    writer->depth += !is_next;
    writer->lists[writer->depth - 1] = item;
    const char *text = item->text->str;
    g_string_append(writer->markup, "<li>");
    append_text(writer->markup, text + (number ? ls_pdf_number_length(text) : ls_pdf_bullet_length(text)),
                item->kind);
}

static void note_heading_size(Writer *writer, int size)
{
    for (guint i = 0; i < HEADING_LEVELS && size != writer->heading_sizes[i]; i++)
        if (size > writer->heading_sizes[i]) {
            int smaller = writer->heading_sizes[i];
            writer->heading_sizes[i] = size;
            size = smaller;
        }
}

static const char *tag_of(const Writer *writer, const LsPdfBlock *block)
{
    static const char *const headings[HEADING_LEVELS + 1] = { "h2", "h3", "h4", "h5", "h6" };
    if (block->kind != LS_PDF_HEADING)
        return block->kind == LS_PDF_CODE ? "pre" : "p";
    guint level = 0;
    while (level < HEADING_LEVELS && block->first->size < writer->heading_sizes[level])
        level++;
    return headings[level];
}

static void write_block(Writer *writer, const LsPdfBlock *block)
{
    if (block->kind == LS_PDF_ITEM && (number_of(block) || ls_pdf_bullet_length(block->text->str))) {
        write_item(writer, block);
        return;
    }
    while (writer->depth)
        close_list(writer);
    bool is_table = block->kind == LS_PDF_TABLE;
    g_string_append_printf(writer->markup, "<%s>", is_table ? "table><tr><td" : tag_of(writer, block));
    append_text(writer->markup, block->text->str, block->kind);
    g_string_append_printf(writer->markup, "</%s>", is_table ? "td></tr></table" : tag_of(writer, block));
}

void ls_pdf_write(GString *markup, const GArray *blocks, const char *declared_title)
{
    g_autofree char *title = choose_title(blocks, declared_title);
    g_autofree char *element = g_markup_printf_escaped("<title>%s</title></head><body>", title ? title : "");
    g_string_append(markup, element);

    Writer writer = { markup };
    const LsPdfBlock *largest = largest_heading(blocks);
    for (guint i = 0; i < blocks->len; i++)
        if (block_at(blocks, i)->kind == LS_PDF_HEADING && block_at(blocks, i) != largest)
            note_heading_size(&writer, block_at(blocks, i)->first->size);
    for (guint i = 0; i < blocks->len; i++)
        write_block(&writer, block_at(blocks, i));
    while (writer.depth)
        close_list(&writer);
}
