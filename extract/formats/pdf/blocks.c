/* Gathers lines into paragraphs, headings, list items, code and tables. */
#include "extract/formats/pdf/layout.h"
#include "extract/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    NEARBY = 4,        /* lines on either side that show where a column ends */
    MOST_BETWEEN = 60, /* footnotes, captions and a figure's labels in the middle of a paragraph */
    LONGEST_WORD = 40,
    WIDEST_PITCH = 260, /* from one line to the next, in hundredths of the type's size */
};

typedef struct {
    const LsPdfText *text;
    GArray *blocks;
    GHashTable *compounds; /* words that have a hyphen in the middle of a line */
    guint open;            /* the block that took the last line, counted from the end */
    int pitch;             /* the usual one */
    bool typewritten;      /* the prose too has letters of one width */
} Finder;

size_t ls_pdf_bullet_length(const char *text)
{
    gunichar first = g_utf8_get_char(text);
    if (!first)
        return 0;
    const char *rest = g_utf8_next_char(text);
    size_t space = strspn(rest, " \t");
    bool is_bullet = g_utf8_strchr("•◦▪▫■□●○‣⁃▶►▸➢✓", -1, first) || (first >= 0xf000 && first < 0xf100);
    bool may_be_bullet = space && g_utf8_strchr("-–*∗·", -1, first) && g_utf8_get_char(rest + space) != first;
    return (is_bullet || may_be_bullet) && rest[space] ? rest + space - text : 0;
}

/* "12. ", "a) ", "(4) " or "[7] ". */
size_t ls_pdf_number_length(const char *text)
{
    const char *at = text + (*text == '(' || *text == '[');
    size_t length = g_ascii_islower(*at) ? 1 : strspn(at, "0123456789");
    if (length == 0 || length > 3 || !at[length] || !strchr(".)]", at[length]))
        return 0;
    at += length + 1;
    size_t space = strspn(at, " \t");
    return space ? at + space - text : 0;
}

static size_t marker_length(const LsPdfLine *line)
{
    return ls_pdf_bullet_length(line->text->str) + ls_pdf_number_length(line->text->str);
}

static gunichar last_letter(const GString *text)
{
    return text->len ? g_utf8_get_char(g_utf8_prev_char(text->str + text->len)) : 0;
}

static bool ends_sentence(const LsPdfLine *line)
{
    const char *text = line->text->str, *end = text + line->text->len;
    if (end > text && end[-1] == *LS_PDF_LEVEL && strrchr(text, *LS_PDF_RAISED))
        end = strrchr(text, *LS_PDF_RAISED);
    while (end > text) {
        end = g_utf8_prev_char(end);
        if (!g_utf8_strchr(")\"”’", -1, g_utf8_get_char(end)))
            break;
    }
    return g_utf8_strchr(".!?:。！？", -1, g_utf8_get_char(end));
}

static bool starts_small(const LsPdfLine *line)
{
    return g_unichar_islower(g_utf8_get_char(line->text->str));
}

/* A line in a table of contents. */
static bool has_leader(const LsPdfLine *line)
{
    return strstr(line->text->str, ". . . . .") || strstr(line->text->str, "......");
}

static bool is_under(const LsPdfLine *above, const LsPdfLine *line)
{
    return line->page == above->page && line->top > above->top && line->left < above->right &&
           line->right > above->left;
}

static int pitch_of(const LsPdfLine *above, const LsPdfLine *line)
{
    return (line->bottom - above->bottom) * 100 / line->size;
}

static bool is_same_size(const LsPdfLine *one, const LsPdfLine *other)
{
    return !ls_pdf_is_larger(one->size, other->size) && !ls_pdf_is_larger(other->size, one->size);
}

static bool is_wide(const LsPdfLine *line)
{
    return line->right - line->left > 9 * line->size;
}

/* The space left between the end of @line and the edge of its column. */
static int room_after(const Finder *finder, const LsPdfLine *line)
{
    guint index = line - ls_pdf_line(finder->text, 0);
    int edge = line->right;
    for (guint i = index - MIN(index, NEARBY); i <= index + NEARBY && i < finder->text->lines->len; i++) {
        const LsPdfLine *other = ls_pdf_line(finder->text, i);
        if (other->page == line->page && is_same_size(line, other) &&
            abs(other->left - line->left) < 3 * line->size)
            edge = MAX(edge, other->right);
    }
    return edge - line->right;
}

/* Whether @line ended only because the first word of @next would not fit. */
static bool is_full(const Finder *finder, const LsPdfLine *line, const LsPdfLine *next)
{
    bool unspaced = ls_text_is_unspaced(g_utf8_get_char(next->text->str));
    size_t word = unspaced ? 3 : strcspn(next->text->str, " \t");
    gint64 width = (gint64)(next->right - next->left) * (gint64)word / (gint64)MAX(next->text->len, 1);
    return is_wide(line) && room_after(finder, line) < width + 3 * line->size;
}

static bool is_indented(const LsPdfLine *line, const LsPdfLine *beside)
{
    return line->left - beside->left > line->size * 2 / 3;
}

static const LsPdfLine *line_after(const Finder *finder, const LsPdfLine *line)
{
    return line < ls_pdf_line(finder->text, finder->text->lines->len - 1) ? line + 1 : NULL;
}

static bool continues_in_next_column(const Finder *finder, const LsPdfBlock *block, const LsPdfLine *line)
{
    const LsPdfLine *last = block->last, *next = line_after(finder, line);
    if (line->page == last->page && (line->top > last->top || line->left < last->right))
        return false;
    if (!is_same_size(last, line) || last->bold != line->bold || has_leader(last))
        return false;
    if (!ends_sentence(last) && starts_small(line))
        return is_wide(last);
    if (ls_pdf_is_larger(last->size, finder->text->body_size))
        return false;
    if (!ends_sentence(last))
        return block->line_count > 1 && is_full(finder, last, line);
    return block->line_count > 1 && room_after(finder, last) < last->size / 3 && next &&
           is_under(line, next) && !is_indented(line, next) && pitch_of(line, next) < finder->pitch * 6 / 5;
}

static bool continues_below(const Finder *finder, const LsPdfBlock *block, const LsPdfLine *line)
{
    const LsPdfLine *last = block->last;
    if (*line->text->str == *LS_PDF_RAISED && ends_sentence(last))
        return false; /* the next footnote */
    bool is_large = ls_pdf_is_larger(line->size, finder->text->body_size);
    /* A title or an abstract may be spaced more widely than the body. */
    bool may_be_loose = is_large || (!ends_sentence(last) && starts_small(line)) ||
                        (block->line_count > 1 && pitch_of(last, line) < pitch_of(last - 1, last) * 11 / 10);
    if (has_leader(last) || pitch_of(last, line) > MAX(finder->pitch * 6 / 5, may_be_loose ? 165 : 0))
        return false;
    if (starts_small(line) && !ends_sentence(last) && is_wide(last) &&
        ((is_full(finder, last, line) && !ls_pdf_is_larger(last->size, finder->text->body_size)) ||
         (is_same_size(last, line) && last->bold == line->bold)))
        return true;
    if (!is_same_size(last, line) ||
        (last->bold != line->bold && (block->line_count == 1 || ends_sentence(last))))
        return false;
    if (is_large && block->kind != LS_PDF_ITEM && last_letter(last->text) != '.' &&
        !g_ascii_isdigit(*line->text->str))
        return true;
    bool may_hang = block->line_count == 1;
    if (!may_hang && (is_indented(last, line) || is_indented(line, last)) && ends_sentence(last))
        return false;
    return is_full(finder, last, line);
}

static bool is_caption(const LsPdfBlock *block)
{
    return g_str_has_prefix(block->text->str, "Fig") || g_str_has_prefix(block->text->str, "Table");
}

static LsPdfBlock *block_from_end(const Finder *finder, guint back)
{
    return back < finder->blocks->len
               ? &g_array_index(finder->blocks, LsPdfBlock, finder->blocks->len - 1 - back)
               : NULL;
}

static bool is_prose(const LsPdfBlock *block)
{
    return block->kind == LS_PDF_PARAGRAPH || block->kind == LS_PDF_ITEM;
}

static LsPdfBlock *prose_continued_by(const Finder *finder, const LsPdfLine *line)
{
    LsPdfBlock *block = block_from_end(finder, finder->open);
    if (!block)
        return NULL;
    if (is_prose(block) && is_under(block->last, line) && continues_below(finder, block, line))
        return block;
    for (guint back = finder->open; back < MOST_BETWEEN && (block = block_from_end(finder, back)); back++) {
        bool is_aside = ls_pdf_is_larger(line->size, block->last->size) || block->last->turned ||
                        block->kind == LS_PDF_TABLE || is_caption(block);
        if (is_aside)
            continue;
        bool may_resume =
            back == finder->open || (!ends_sentence(block->last) && line->page <= block->last->page + 2);
        return is_prose(block) && may_resume && continues_in_next_column(finder, block, line) ? block : NULL;
    }
    return NULL;
}

/* The letters from @before back and from @after on, joined by a hyphen, in lower case. */
static char *compound_of(const char *start, const char *before, const char *after)
{
    int head = 0, tail = 0;
    while (head < LONGEST_WORD && before - head > start &&
           (g_ascii_isalpha(before[-head - 1]) || before[-head - 1] & 0x80))
        head++;
    while (tail < LONGEST_WORD && (g_ascii_isalpha(after[tail]) || after[tail] & 0x80))
        tail++;
    g_autofree char *word = g_strdup_printf("%.*s-%.*s", head, before - head, tail, after);
    return g_ascii_strdown(word, -1);
}

static void join_line(const Finder *finder, GString *text, const char *line)
{
    gunichar last = last_letter(text), first = g_utf8_get_char(line);
    const char *end = text->len ? g_utf8_prev_char(text->str + text->len) : text->str;
    gunichar before = end > text->str ? g_utf8_get_char(g_utf8_prev_char(end)) : ' ';
    if (last == 0xad || ((last == '-' || last == 0x2010) && g_unichar_isalnum(before))) {
        g_autofree char *compound = compound_of(text->str, end, line);
        if (last == 0xad || (g_unichar_isalpha(before) && g_unichar_islower(first) &&
                             !g_hash_table_contains(finder->compounds, compound)))
            g_string_truncate(text, end - text->str);
    } else if (!(g_unichar_iswide(last) && ls_text_is_unspaced(first)) &&
               !(g_utf8_strchr("/—–", -1, last) && before != ' ')) {
        g_string_append_c(text, ' ');
    }
    g_string_append(text, line);
}

static guint count_tabs(const LsPdfLine *line)
{
    guint tabs = 0;
    for (const char *at = line->text->str + marker_length(line); (at = strchr(at, '\t')); at++)
        tabs++;
    return tabs;
}

static bool are_rows(const LsPdfLine *above, const LsPdfLine *line)
{
    return line && is_under(above, line) && pitch_of(above, line) < WIDEST_PITCH && count_tabs(line) > 0 &&
           count_tabs(line) == count_tabs(above) && line->last_cell < above->right &&
           above->last_cell < line->right && !has_leader(above) && !has_leader(line);
}

static void add_code_line(LsPdfBlock *block, const LsPdfLine *line)
{
    bool same_column = is_under(block->last, line) || line->page == block->first->page;
    int indent = same_column ? (line->left - block->first->left + line->size / 3) * 5 / (line->size * 3) : 0;
    g_string_append(block->text, same_column && pitch_of(block->last, line) > 190 ? "\n\n" : "\n");
    g_string_append_printf(block->text, "%*s%s", indent > 40 ? 0 : MAX(indent, 0), "", line->text->str);
}

static void start_block(Finder *finder, LsPdfKind kind, const LsPdfLine *line)
{
    LsPdfBlock block = { kind, g_string_new(line->text->str), line, line, 1 };
    g_array_append_val(finder->blocks, block);
    finder->open = 0;
}

/* A dash or a number may also start a line in the middle of a sentence. */
static bool starts_item(const LsPdfLine *line, const LsPdfBlock *continued)
{
    return marker_length(line) &&
           (!continued || continued->kind == LS_PDF_ITEM || ends_sentence(continued->last) ||
            is_indented(line, continued->last) || g_str_has_prefix(line->text->str, "•"));
}

static void add_line(Finder *finder, const LsPdfLine *line)
{
    LsPdfBlock *block = block_from_end(finder, finder->open), *prose = prose_continued_by(finder, line);
    bool is_code =
        line->fixed_width && !finder->typewritten && line->size * 100 < finder->text->body_size * 130;
    if (block && block->kind == LS_PDF_TABLE && are_rows(block->last, line)) {
        g_string_append_printf(block->text, "\n%s", line->text->str);
    } else if (are_rows(line, line_after(finder, line))) {
        start_block(finder, LS_PDF_TABLE, line);
        return;
    } else if (is_code && block && block->kind == LS_PDF_CODE) {
        add_code_line(block, line);
    } else if (is_code && (!prose || ends_sentence(prose->last))) {
        start_block(finder, LS_PDF_CODE, line);
        return;
    } else if (starts_item(line, prose)) {
        start_block(finder, LS_PDF_ITEM, line);
        return;
    } else if (prose) {
        block = prose;
        finder->open = block_from_end(finder, 0) - prose;
        join_line(finder, block->text, line->text->str);
    } else {
        start_block(finder, LS_PDF_PARAGRAPH, line);
        return;
    }
    block->last = line;
    block->line_count++;
}

static bool is_heading(const Finder *finder, const LsPdfBlock *block)
{
    const LsPdfLine *first = block->first;
    const char *text = block->text->str;
    guint letters = 0;
    for (const char *at = text; *at && letters < 2; at = g_utf8_next_char(at))
        letters += g_unichar_isalpha(g_utf8_get_char(at));
    if (!is_prose(block) || letters < 2 || first->turned || has_leader(block->last) ||
        ls_pdf_bullet_length(text))
        return false;
    if (starts_small(first) && block->text->len > 50 && first->size * 100 < finder->text->body_size * 130)
        return false;
    bool ends_as_prose = g_utf8_strchr(".,;", -1, last_letter(block->text));
    if (first->size * 100 > finder->text->body_size * 115)
        return block->line_count <= 5 && block->text->len < (ends_as_prose ? 80 : 300);
    return first->bold && block->last->bold && block->line_count <= 2 && block->text->len < 120 &&
           !ends_as_prose && first->size * 100 >= finder->text->body_size * 88 && !is_caption(block);
}

static bool is_unmarked_item(const Finder *finder, const LsPdfBlock *block, const LsPdfLine *margin)
{
    const LsPdfLine *first = block->first;
    int indent = first->left - margin->left;
    bool is_centred = abs(indent - (margin->right - first->right)) < first->size / 3;
    return !is_centred && block->kind == LS_PDF_PARAGRAPH && first->page == margin->page &&
           first->size == finder->text->body_size && indent > 2 * first->size && indent < 9 * first->size &&
           abs(block->last->left - first->left) <= 1;
}

/* Browsers draw bullets as shapes, so all that shows of a list is a close run of indented paragraphs. */
static void find_unmarked_lists(const Finder *finder)
{
    LsPdfBlock *blocks = (LsPdfBlock *)(void *)finder->blocks->data;
    for (guint start = 1, end = 1; start < finder->blocks->len; start = end = MAX(end, start + 1)) {
        const LsPdfBlock *lead = &blocks[start - 1];
        if (lead->kind != LS_PDF_HEADING && last_letter(lead->text) != ':')
            continue;
        while (end < finder->blocks->len && is_unmarked_item(finder, &blocks[end], lead->last) &&
               (end == start || pitch_of(blocks[end - 1].last, blocks[end].first) < finder->pitch * 5 / 4))
            end++;
        for (guint i = start; end - start > 1 && i < end; i++) {
            blocks[i].kind = LS_PDF_ITEM;
            g_string_prepend(blocks[i].text, "• ");
        }
    }
}

static void learn_habits(Finder *finder)
{
    guint pitches[WIDEST_PITCH / 5] = { 0 }, commonest = 120 / 5;
    size_t fixed = 0, all = 0;
    for (guint i = 0; i < finder->text->lines->len; i++) {
        const LsPdfLine *line = ls_pdf_line(finder->text, i);
        const char *text = line->text->str;
        all += line->text->len;
        fixed += line->fixed_width ? line->text->len : 0;
        for (const char *at = text; (at = strchr(at, '-')); at++)
            if (at[1])
                g_hash_table_add(finder->compounds, compound_of(text, at, at + 1));
        /* Only within a sentence, or a page of one-line paragraphs would pass for a single one. */
        bool runs_on = i > 0 && is_under(line - 1, line) && !ends_sentence(line - 1) && !line->fixed_width &&
                       line->size == finder->text->body_size &&
                       line[-1].right - line[-1].left > 15 * line->size;
        int pitch = runs_on ? pitch_of(line - 1, line) : 0;
        if (pitch >= 90 && pitch < WIDEST_PITCH && ++pitches[pitch / 5] > pitches[commonest])
            commonest = pitch / 5;
    }
    finder->pitch = (int)commonest * 5 + 2;
    finder->typewritten = fixed * 10 > all * 9;
}

static void clear_block(void *block)
{
    g_string_free(((LsPdfBlock *)block)->text, true);
}

GArray *ls_pdf_find_blocks(const LsPdfText *text)
{
    g_autoptr(GHashTable) compounds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Finder finder = { text, g_array_new(false, false, sizeof(LsPdfBlock)), compounds };
    g_array_set_clear_func(finder.blocks, clear_block);
    learn_habits(&finder);
    for (guint i = 0; i < text->lines->len; i++)
        add_line(&finder, ls_pdf_line(text, i));
    for (guint i = 0; i < finder.blocks->len; i++)
        if (is_heading(&finder, block_from_end(&finder, i)))
            block_from_end(&finder, i)->kind = LS_PDF_HEADING;
    find_unmarked_lists(&finder);
    return finder.blocks;
}
