/* Gathers pdftohtml's pieces of text into lines. Its output is read a record at a time and not as XML, since
 * it is not always well-formed: tags overlap, and a font's name may hold any bytes. */
#include "extract/extract.h"
#include "extract/formats/pdf/layout.h"
#include "extract/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_XML = 64 * 1024 * 1024,
    FARTHEST = 1000 * 1000, /* keeps the arithmetic on positions from overflowing */
    LARGEST_TYPE = 1000,
};

typedef struct {
    int size;
    bool bold, fixed_width;
} Font;

typedef struct {
    LsPdfText text;
    GArray *fonts;
    int page, page_height;
    size_t longest_piece; /* of the last line */
    size_t bytes;
    LsPdfLine last_piece;
    guint last_hash; /* of its letters */
} Reader;

static int number_after(const char *record, const char *attribute)
{
    const char *found = strstr(record, attribute);
    long value = found ? strtol(found + strlen(attribute), NULL, 10) : 0;
    return (int)CLAMP(value, -FARTHEST, FARTHEST);
}

/* Fonts come in the order of their ids. */
static void read_font(Reader *reader, const char *record)
{
    static const char *const bold[] = { "bold",  "black",  "demi", "-medi\"", "cmbx",
                                        "cmb10", "cmssbx", "sfbx", "sfsx",    NULL };
    static const char *const fixed[] = { "mono", "courier", "consol", "menlo",      "monl",    "cmtt",
                                         "sltt", "sftt",    "txtt",   "typewriter", "codepro", NULL };
    const char *subset = strchr(record, '+');
    g_autofree char *name = g_ascii_strdown(subset ? subset : record, -1);
    int size = number_after(record, " size=\"");
    Font font = { CLAMP(size, 1, LARGEST_TYPE), ls_text_has_any(name, bold),
                  ls_text_has_any(name, fixed) && !strstr(name, "monotype") };
    g_array_append_val(reader->fonts, font);
}

static bool is_on_line(const LsPdfLine *line, const LsPdfLine *piece)
{
    int shared = MIN(line->bottom, piece->bottom) - MAX(line->top, piece->top);
    return line->page == piece->page && !line->turned && !piece->turned &&
           shared * 3 >= MIN(line->bottom - line->top, piece->bottom - piece->top) &&
           (piece->left > line->right - 2 * line->size ||
            (piece->left > line->left + line->size && piece->right > line->right));
}

static const char *script_mark(const LsPdfLine *line, const LsPdfLine *piece, const char *letters)
{
    if (piece->size * 100 > line->size * 85 || piece->left - line->right > line->size / 3)
        return NULL;
    if (line->bottom - piece->bottom > line->size / 4)
        return LS_PDF_RAISED;
    if (piece->bottom > line->bottom)
        return *letters == ' ' || line->text->str[line->text->len - 1] == ' ' || strlen(letters) > 20
                   ? NULL
                   : LS_PDF_LOWERED;
    /* pdftohtml does not report a "text rise", but small digits right after a number are its exponent. */
    bool follows_digit = g_ascii_isdigit(line->text->str[line->text->len - 1]);
    return follows_digit && g_ascii_isdigit(*letters) ? LS_PDF_RAISED : NULL;
}

static void append_gap(LsPdfLine *line, const LsPdfLine *piece)
{
    int gap = piece->left - line->right, size = MAX(line->size, piece->size);
    if (line->fixed_width && piece->fixed_width) {
        for (int spaces = MIN((gap + size / 3) * 5 / (size * 3), 40); spaces > 0; spaces--)
            g_string_append_c(line->text, ' ');
    } else if (gap * 100 > size * 115) {
        ls_text_chomp(line->text, 0);
        g_string_append_c(line->text, '\t');
        line->before_last_cell = line->right;
        line->last_cell = piece->left;
    } else if (gap * 7 > size && line->text->len && line->text->str[line->text->len - 1] != ' ') {
        g_string_append_c(line->text, ' ');
    }
}

/* Where each letter is drawn twice, a piece starts on top of the last letter of the one before. */
static const char *skip_overprint(const LsPdfLine *line, const LsPdfLine *piece, const char *letters)
{
    const char *last = g_utf8_prev_char(line->text->str + line->text->len);
    bool repeats = line->right - piece->left > piece->size / 4 &&
                   line->bottom - piece->bottom < piece->size / 4 && piece->bottom <= line->bottom &&
                   g_str_has_prefix(letters, last);
    return repeats && g_unichar_isalpha(g_utf8_get_char(last)) ? letters + strlen(last) : letters;
}

static void extend_line(Reader *reader, LsPdfLine *line, const LsPdfLine *piece, const char *letters)
{
    const char *mark = script_mark(line, piece, letters);
    size_t length = strlen(letters);
    bool follows_note_mark = line->text->len <= 3 && g_ascii_isalnum(*line->text->str) &&
                             ls_pdf_is_larger(piece->size, line->size) &&
                             piece->bottom - line->bottom > piece->size / 4;
    if (follows_note_mark) {
        g_string_prepend(line->text, LS_PDF_RAISED);
        g_string_append(line->text, LS_PDF_LEVEL);
    }
    append_gap(line, piece);
    g_string_append(line->text, mark ? mark : "");
    g_string_append(line->text, letters);
    g_string_append(line->text, mark ? LS_PDF_LEVEL : "");
    line->right = MAX(line->right, piece->right);
    if (mark)
        return;
    line->bold &= piece->bold || piece->fixed_width || length <= 2;
    line->fixed_width &= piece->fixed_width;
    if (length > reader->longest_piece) {
        reader->longest_piece = length;
        line->size = piece->size;
        line->top = piece->top;
        line->bottom = piece->bottom;
    }
}

/* Some programs make type bold, or give it a shadow, by drawing it twice. */
static bool is_overprint(Reader *reader, const LsPdfLine *piece, const char *letters)
{
    const LsPdfLine last = reader->last_piece;
    guint last_hash = reader->last_hash;
    reader->last_piece = *piece;
    reader->last_hash = g_str_hash(letters);
    return reader->last_hash == last_hash && last.page == piece->page &&
           abs(last.left - piece->left) + abs(last.top - piece->top) < piece->size / 6;
}

static void read_piece(Reader *reader, const char *record)
{
    g_autofree char *letters = ls_pdf_letters(record);
    size_t length = strlen(letters);
    letters[length -= length > 0] = '\0'; /* the record's line end */
    if (!letters[strspn(letters, " ")])
        return;
    guint id = number_after(record, " font=\"");
    Font font = id < reader->fonts->len ? g_array_index(reader->fonts, Font, id) : (Font){ .size = 1 };
    int left = number_after(record, " left=\""), width = number_after(record, " width=\"");
    int top = number_after(record, " top=\""), height = number_after(record, " height=\"");
    LsPdfLine piece = { .page = reader->page,
                        .page_height = reader->page_height,
                        .left = left,
                        .right = left + MAX(width, 0),
                        .top = top,
                        .bottom = top + abs(height),
                        .size = font.size,
                        .bold = font.bold || strstr(record, "<b>"),
                        .fixed_width = font.fixed_width,
                        .turned = width <= 0 && length > 3 };
    if (is_overprint(reader, &piece, letters))
        return;
    reader->bytes += length + 1;

    GArray *lines = reader->text.lines;
    LsPdfLine *last = lines->len ? &g_array_index(lines, LsPdfLine, lines->len - 1) : NULL;
    if (last && is_on_line(last, &piece)) {
        extend_line(reader, last, &piece, skip_overprint(last, &piece, letters));
        return;
    }
    piece.text = g_string_new(letters);
    reader->longest_piece = length;
    g_array_append_val(lines, piece);
}

static void read_record(Reader *reader, const char *record)
{
    record = strchrnul(record, '<');
    if (g_str_has_prefix(record, "<text ")) {
        read_piece(reader, record);
    } else if (g_str_has_prefix(record, "<fontspec ")) {
        read_font(reader, record);
    } else if (g_str_has_prefix(record, "<page ")) {
        reader->page++;
        reader->page_height = number_after(record, " height=\"");
    }
}

static void finish_lines(LsPdfText *text)
{
    size_t bytes_in_size[LARGEST_TYPE + 1] = { 0 };
    for (guint i = 0; i < text->lines->len; i++) {
        const LsPdfLine *line = ls_pdf_line(text, i);
        ls_pdf_reorder(line->text);
        if (!line->fixed_width)
            g_string_erase(line->text, 0, (gssize)strspn(line->text->str, " "));
        ls_text_chomp(line->text, 0);
        /* Code sets the size of the body only where there is little else, and rows of dots never do. */
        for (const char *at = line->text->str; *at; at++)
            bytes_in_size[line->size] += *at == '.' || *at == ' ' ? 0 : line->fixed_width ? 1 : 10;
        if (bytes_in_size[line->size] > bytes_in_size[text->body_size])
            text->body_size = line->size;
    }
}

static void clear_line(void *line)
{
    if (((LsPdfLine *)line)->text)
        g_string_free(((LsPdfLine *)line)->text, true);
}

LsPdfText ls_pdf_read_lines(FILE *xml)
{
    g_autoptr(GArray) fonts = g_array_new(false, false, sizeof(Font));
    Reader reader = { .text.lines = g_array_new(false, false, sizeof(LsPdfLine)), .fonts = fonts };
    g_array_set_clear_func(reader.text.lines, clear_line);
    g_autoptr(GString) record = g_string_new(NULL);
    char buffer[4096];
    for (size_t total = 0; !reader.text.truncated && fgets(buffer, sizeof buffer, xml);) {
        total += strlen(buffer) + 1;
        g_string_append(record, buffer);
        if (record->len >= 2 && g_str_equal(record->str + record->len - 2, ">\n")) {
            read_record(&reader, record->str);
            g_string_truncate(record, 0);
        }
        reader.text.truncated = total > MOST_XML || reader.bytes > LS_EXTRACT_MAX_OUTPUT;
    }
    finish_lines(&reader.text);
    return reader.text;
}

void ls_pdf_text_clear(LsPdfText *text)
{
    g_clear_pointer(&text->lines, g_array_unref);
}
